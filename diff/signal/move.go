package signal

var (
	movedSource = topic{id: DependencySource, level: High, sentence: "The lock file now takes this package from %s."}
	newSource   = topic{id: DependencySource, level: High,
		sentence: "The lock file takes this package from %s, where no other came from."}
)

// move tells of a package that the project now takes from another place.
func (r *release) move() []finding {
	switch {
	case r.moved == nil:
		return nil
	case r.moved.From == "":
		return []finding{{topic: newSource, item: r.moved.To}}
	}
	return []finding{{topic: movedSource, item: r.moved.To + ", in place of " + r.moved.From}}
}
