package tree

// A Use is how a project uses a package, as far as its lock file tells. What that does not say is empty.
type Use struct {
	Relation Relation `json:"relation,omitempty"`
	Scope    Scope    `json:"scope,omitempty"`
	Through  []string `json:"through,omitempty"` // the first few direct dependencies that bring it in, by name
	More     int      `json:"more,omitempty"`    // how many others do
	Via      string   `json:"via,omitempty"`     // the one of them that is fewest steps away

	// IsOtherCopy says that only other packages get this version, since the project asks for another itself.
	IsOtherCopy bool `json:"-"`

	// OtherFiles counts the further files of the new version that the lock file allows, such as other platforms' wheels.
	OtherFiles int `json:"other_files,omitempty"`

	// Runtimes has the lowest version that the project allows of each language that it limits: "Node": "20".
	Runtimes map[string]string `json:"runtimes,omitempty"`
}

// A Move is a package's change of source, as two places in words fit to publish.
type Move struct {
	From string // empty for a new package from a place that no other came from
	To   string
}

// A Relation says whether the project asks for a package itself.
type Relation string

// A Scope says what a project needs a package for.
type Scope string

// The relations and scopes. Development means for nothing else.
const (
	Direct     Relation = "direct"
	Transitive Relation = "transitive"

	RunTime     Scope = "runtime"
	Development Scope = "development"
)
