package manifest

import (
	"fmt"
	"strings"

	"diffpress/content/archive"
	"diffpress/content/registry"
)

// Limits are all the limits that a user can change.
type Limits struct {
	Archive  archive.Limits
	Registry registry.Limits
}

func defaultLimits() Limits { return Limits{Archive: archive.DefaultLimits} }

// Set changes one limit, by its key under "limits" and a value such as "16GiB".
func (l *Limits) Set(name, value string) (err error) {
	switch {
	case name == "download":
		l.Registry.DownloadBytes, err = archive.ParseAmount(value)
	case name == "listing":
		l.Registry.ListingBytes, err = archive.ParseAmount(value)
	case has(limitKeys, name):
		err = l.Archive.Set(name, value)
	default:
		err = fmt.Errorf("unknown limit %s; the limits are %s", quote(name), strings.Join(names(limitKeys), ", "))
	}
	return err
}
