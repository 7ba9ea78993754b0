package tree

// Limits bound the time and memory that a package can cost. They also serve to count what was spent.
type Limits struct {
	Unpacked int64 // bytes in one archive
	Entries  int64 // files, folders and links in one archive
	Text     int64 // bytes of text on both sides of a pair together
	TextFile int64 // a text file with more bytes is compared by its digest alone
}

// Contents are what a file holds that is itself an archive, or is compressed.
type Contents struct {
	Members *Tree  // of an archive, under the names that it stores
	Stream  string // of any other

	Folders []string // those that have an entry of their own, sorted, each with a slash at its end

	// Other is an account, as text, of the bytes that are neither content nor packing: a script
	// before a zip, data after a stream's end. It is empty for what ordinary tools write.
	Other string

	Cost Limits // also of an attempt that failed
}

// An Unpacker opens such a file in memory, and fails if it is damaged or passes the limits.
type Unpacker func(name, data string, limits Limits) (Contents, error)
