package advisory

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sort"
	"sync"

	"github.com/tidwall/gjson"

	"diffpress/content/parallel"
)

// indexFormat starts an index's key in the cache. Change it with the layout, or with Package.key.
const indexFormat = "advisory index 1 "

// An index says which files of a shelf are about which package, so that only those need to be unpacked again.
type index struct {
	Stamp      uint64          // the shelf's
	Damaged    int             // files that are not JSON, or not a record's
	Ecosystems map[string]bool // that any record is about

	// Rows are sorted numbers of rowSize bytes: the hash of a package, then the place of a file. Two packages with
	// one hash cost a needless read, and no more. As bytes, a quarter of a million load in milliseconds.
	Rows []byte
}

const rowSize = 8

func hashOf(p Package) uint64 {
	key := p.key()
	return uint64(crc32.ChecksumIEEE([]byte(key.Ecosystem + ":" + key.Name)))
}

// makeIndex reads every file once, on all cores, and picks out the names without decoding the rest.
func makeIndex(ctx context.Context, s *shelf) (index, error) {
	made := index{Stamp: s.stamp.Sum64(), Ecosystems: map[string]bool{}}
	var rows []uint64
	var mutex sync.Mutex
	err := parallel.UntilErrorWith(parallel.Cores(), len(s.files), func(buffer *bytes.Buffer, at int) error {
		data, err := s.files[at].read(buffer)
		if err != nil {
			return err
		}
		packages, whole := packagesIn(data)

		mutex.Lock()
		defer mutex.Unlock()
		if !whole {
			made.Damaged++
		}
		for _, p := range packages {
			made.Ecosystems[p.key().Ecosystem] = true
			rows = append(rows, hashOf(p)<<32|uint64(at))
		}
		return ctx.Err()
	})
	slices.Sort(rows)
	for _, row := range slices.Compact(rows) {
		made.Rows = binary.BigEndian.AppendUint64(made.Rows, row)
	}
	return made, err
}

// packagesIn returns the packages that a record is about. JSON of another kind, such as a database's own index, has none.
func packagesIn(data []byte) (packages []Package, whole bool) {
	if !gjson.ValidBytes(data) {
		return nil, false
	}
	entries := gjson.GetBytes(data, "affected")
	if entries.Type == gjson.Null {
		return nil, true
	}
	whole = entries.IsArray()
	for _, e := range entries.Array() {
		named := e.Get("package") // an entry with only commits has none
		p := Package{named.Get("ecosystem").Str, named.Get("name").Str}
		if p.Ecosystem != "" && p.Name != "" {
			packages = append(packages, p)
		} else if named.Exists() || !e.IsObject() {
			whole = false
		}
	}
	if !whole {
		return nil, false
	}
	return packages, true
}

func (x index) filesOf(p Package) (places []int) {
	row := func(i int) uint64 { return binary.BigEndian.Uint64(x.Rows[i*rowSize:]) }
	hash := hashOf(p)
	rows := len(x.Rows) / rowSize
	for i := sort.Search(rows, func(i int) bool { return row(i)>>32 >= hash }); i < rows && row(i)>>32 == hash; i++ {
		places = append(places, int(uint32(row(i))))
	}
	return places
}
