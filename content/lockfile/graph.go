package lockfile

import (
	"cmp"
	"slices"

	"diffpress/content/tree"
)

// A link is an entry's place in the graph of what needs what. Each format names its nodes in its own way.
type link struct {
	nodes []string // the names by which others refer to it
	needs []string

	// demands are needs that the installer meets by itself, from anywhere, if the file has no entry for them.
	demands []demand
	ranges  []string // each "name@range" that it answers, where the installer looks entries up by that
}

type demand struct{ name, node string }

func lockedNodes(entries []dependency) map[string]bool {
	locked := map[string]bool{}
	for _, d := range entries {
		for _, node := range d.nodes {
			locked[node] = true
		}
	}
	return locked
}

// unmetDemands returns a remark for each demand that no entry answers.
func unmetDemands(entries []dependency) (remarks []dependency) {
	locked := lockedNodes(entries)
	for _, d := range entries {
		for _, wanted := range d.demands {
			if locked[wanted.node] {
				continue
			}
			name := d.Package.Name
			if d.project {
				name = ""
			}
			reason := "it needs " + Quote(wanted.name) + ", which the lock file does not hold"
			remarks = append(remarks, newRemark(name, risk, reason, wanted.node))
		}
	}
	return remarks
}

// newProject returns an entry that stands for the project, or for one of its workspaces, as far as it needs
// packages for one scope. The scope is empty where the format does not say.
func newProject(workspace string, scope tree.Scope, needs []string) dependency {
	d := named(projectMark+workspace, "")
	d.project = true
	d.use.Scope = scope
	d.needs = needs
	return d
}

// projectMark starts no package's name, and sorts before all of them.
const projectMark = "\x00"

const (
	mostThrough = 3
	// mostSteps bounds the search for who brings in what, which is one walk of the graph for each direct
	// dependency. It allows for 2,000 of those and 30,000 edges. Past it, Through stays empty.
	mostSteps = 60_000_000
)

// A graph has a vertex for each distinct version, however many copies of it are installed.
type graph struct {
	vertices []*dependency // the first entry of each
	edges    [][]int
	seen     []int // the last walk that reached each vertex
	walks    int
	steps    int
}

// linked works out each entry's use and dependents, and drops those that stand for the project.
// What a reader has set stays. It costs O(direct dependencies × edges), within mostSteps.
func linked(entries []dependency) []dependency {
	g, vertexOf := newGraph(entries)
	uses := make([]tree.Use, len(g.vertices))
	dependents := make([][]string, len(g.vertices))
	var roots []int
	for from, d := range g.vertices {
		for _, to := range g.edges[from] {
			if g.vertices[to].Package != d.Package {
				dependents[to] = append(dependents[to], d.Package.Name)
			}
			if d.project {
				roots = append(roots, to)
			}
		}
	}
	// A file that leaves out the project still shows that what no package needs is the project's.
	hasProject := slices.ContainsFunc(entries, func(d dependency) bool { return d.project })
	for at, d := range g.vertices {
		if !hasProject && len(d.nodes) > 0 && len(dependents[at])+len(d.dependents) == 0 {
			roots = append(roots, at)
		}
	}
	g.markScopes(uses)
	g.markRelations(uses, roots, hasProject)

	var kept []dependency
	for i, d := range entries {
		if use := uses[vertexOf[i]]; !d.project {
			d.use = joinUses(use, d.use)
			d.dependents = append(d.dependents, dependents[vertexOf[i]]...)
			dependents[vertexOf[i]] = nil // merging joins the copies' again
			kept = append(kept, d)
		}
	}
	return kept
}

func newGraph(entries []dependency) (g *graph, vertexOf []int) {
	g = &graph{}
	vertexOf = make([]int, len(entries))
	byIdentity := map[identity]int{}
	byNode := map[string][]int{}
	for i := range entries {
		d := &entries[i]
		at, known := byIdentity[d.identity()]
		if !known || d.project {
			at = len(g.vertices)
			g.vertices = append(g.vertices, d)
			byIdentity[d.identity()] = at
		}
		vertexOf[i] = at
		for _, node := range d.nodes {
			// A bare name stands for each version that a marker may choose, and real files have only a few.
			if others := byNode[node]; len(others) < 16 && !slices.Contains(others, at) {
				byNode[node] = append(others, at)
			}
		}
	}
	g.edges = make([][]int, len(g.vertices))
	g.seen = make([]int, len(g.vertices))
	for i, d := range entries {
		for _, node := range d.needs {
			g.edges[vertexOf[i]] = append(g.edges[vertexOf[i]], byNode[node]...)
		}
	}
	return g, vertexOf
}

// walk visits once each vertex that can be reached from start, those included.
func (g *graph) walk(start []int, visit func(int)) {
	g.walks++
	for stack := slices.Clone(start); len(stack) > 0; g.steps++ {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if g.seen[at] != g.walks {
			g.seen[at] = g.walks
			visit(at)
			stack = append(stack, g.edges[at]...)
		}
	}
}

// markScopes calls a package a development one only if the project needs it for nothing else.
func (g *graph) markScopes(uses []tree.Use) {
	for _, scope := range []tree.Scope{tree.Development, "", tree.RunTime} {
		var start []int
		for at, d := range g.vertices {
			if d.project && d.use.Scope == scope {
				start = append(start, at)
			}
		}
		g.walk(start, func(at int) { uses[at].Scope = scope })
	}
}

// markRelations needs all of the project's own dependencies to call a package transitive. From some, it
// can still tell which of them bring a package in.
func (g *graph) markRelations(uses []tree.Use, roots []int, complete bool) {
	byName := map[string][]int{}
	for _, at := range roots {
		if d := g.vertices[at]; !d.project && uses[at].Relation == "" {
			uses[at].Relation = tree.Direct
			byName[d.Package.Name] = append(byName[d.Package.Name], at)
		}
	}
	if complete {
		g.walk(roots, func(at int) {
			if uses[at].Relation == "" {
				uses[at].Relation = tree.Transitive
			}
		})
	}
	g.markNearest(uses, byName)
	traced := slices.Clone(uses)
	for _, name := range sortedKeys(byName) {
		if g.steps > mostSteps {
			return
		}
		g.walk(byName[name], func(at int) {
			switch use := &traced[at]; {
			case use.Relation == tree.Direct:
			case len(use.Through) < mostThrough:
				use.Through = append(use.Through, name)
			default:
				use.More++
			}
		})
	}
	copy(uses, traced)
}

// markNearest spreads from all direct dependencies at once. So a linter's packages go to the linter, and not to its plug-ins.
func (g *graph) markNearest(uses []tree.Use, directByName map[string][]int) {
	var queue []int
	for _, name := range sortedKeys(directByName) {
		queue = append(queue, directByName[name]...)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, to := range g.edges[from] {
			if uses[to].Relation != tree.Direct && uses[to].Via == "" {
				uses[to].Via = cmp.Or(uses[from].Via, g.vertices[from].Package.Name)
				queue = append(queue, to)
			}
		}
	}
}

// joinUses returns the use of a version that is used in both ways.
func joinUses(a, b tree.Use) tree.Use {
	if a.Relation == "" || b.Relation == tree.Direct {
		a.Relation = b.Relation
	}
	if a.Scope == "" || b.Scope == tree.RunTime {
		a.Scope = b.Scope
	}
	return a
}
