package lockfile

import (
	"cmp"
	"slices"
)

// An identity is equal for entries that stand for the same thing.
type identity struct{ slot, name, version, skip, detail, source string }

func (d *dependency) identity() identity {
	id := identity{d.slot, d.Package.Name, d.Version, d.Skip, d.detail, d.Source.spell()}
	if d.Source.Kind == folder { // the project's own, whose version only says what the folder holds today
		id.version = ""
	}
	return id
}

// merged joins the entries of one version, which recurs by place, platform or peer.
func merged(dependencies []dependency) []dependency {
	var distinct []dependency
	at := map[identity]int{}
	for _, d := range dependencies {
		d.Pins = slices.Clip(d.Pins)
		d.files = slices.Clip(d.files)
		d.fields = slices.Clip(d.fields)
		d.dependents = slices.Clip(d.dependents)
		d.places = slices.Clip(d.places)
		d.markers = slices.Clip(d.markers)
		i, seen := at[d.identity()]
		if !seen {
			at[d.identity()] = len(distinct)
			distinct = append(distinct, d)
			continue
		}
		first := &distinct[i]
		if first.straysFrom(d) && !d.straysFrom(*first) {
			*first, d = d, *first
		}
		if d.straysFrom(*first) {
			d.skip(High, "it comes from a second registry"+atHost(d.Registry)+", with no hash", d.Registry)
			distinct = append(distinct, d)
			continue
		}
		first.join(d)
	}
	return distinct
}

func (d *dependency) join(other dependency) {
	if d.registryAddress() != other.registryAddress() || d.alias != other.alias {
		d.copies = append(d.copies, d.registryOnly(), other.registryOnly())
	}
	d.Pins = append(d.Pins, other.Pins...)
	d.files = append(d.files, other.files...)
	d.fields = append(d.fields, other.fields...)
	d.Registry = cmp.Or(d.Registry, other.Registry)
	d.standIn = cmp.Or(d.standIn, other.standIn)
	d.artifact = min(d.artifact, other.artifact)
	d.alias = min(d.alias, other.alias)
	d.dependents = append(d.dependents, other.dependents...)
	d.places = append(d.places, other.places...)
	d.markers = append(d.markers, other.markers...)
	d.use = joinUses(d.use, other.use)
	d.quiet = d.quiet && other.quiet
	d.isIdle = d.isIdle && other.isIdle
}

// straysFrom reports whether a copy may be anything: it comes from elsewhere, and no hash ties it to the other.
func (d *dependency) straysFrom(other dependency) bool {
	return d.remark == nil && len(d.Pins) == 0 && d.Registry != "" && d.Registry != other.Registry
}

// registryOnly returns as much of an entry as tells its registry.
func (d *dependency) registryOnly() dependency {
	return dependency{Package: d.Package, Registry: d.Registry, standIn: d.standIn, alias: d.alias}
}
