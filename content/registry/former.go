package registry

import "diffpress/content/ecosystem"

// Former names of what package ecosystem now holds.
var (
	CleanVersion    = ecosystem.ID.CleanVersion
	CompareVersions = ecosystem.ID.CompareVersions
	NormalizeName   = ecosystem.ID.Normalize
)

// SortByVersion is the former name of ecosystem.SortByVersion.
func SortByVersion[T any](id ecosystem.ID, items []T, version func(T) string) {
	ecosystem.SortByVersion(id, items, version)
}
