package advisory

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"diffpress/content/cache"
)

// A dump is records on disk: a folder, a zip, or a folder of zips.
type dump struct {
	cache *cache.Cache
	path  string

	once    sync.Once
	shelf   shelf
	index   index
	failure error
}

func (d *dump) name() string { return filepath.Base(d.absolute()) }

func (d *dump) absolute() string {
	whole, err := filepath.Abs(d.path)
	if err != nil {
		return d.path
	}
	return whole
}

func (d *dump) records(ctx context.Context, p Package) (holding, error) {
	d.once.Do(func() { d.failure = d.open(ctx) })
	if d.failure != nil {
		return holding{}, d.failure
	}
	if len(d.index.Ecosystems) == 0 {
		return holding{}, fmt.Errorf("%s holds no OSV record in JSON", d.name())
	}
	held := holding{Damaged: d.index.Damaged, Foreign: !d.index.Ecosystems[p.Ecosystem]}
	var buffer bytes.Buffer
	for _, at := range d.index.filesOf(p) {
		data, err := d.shelf.files[at].read(&buffer)
		if err != nil {
			return holding{}, err
		}
		held.add(data, p)
	}
	return held, nil
}

// open takes the index from the cache, unless a file has changed since that was made.
func (d *dump) open(ctx context.Context) (err error) {
	if err := d.shelf.stock(d.path); err != nil {
		return err
	}
	key := indexFormat + d.absolute()
	if d.cache.Listing(key, &d.index) && d.index.Stamp == d.shelf.stamp.Sum64() {
		return nil
	}
	d.index, err = makeIndex(ctx, &d.shelf)
	if err == nil {
		_ = d.cache.StoreListing(key, d.index) // without it, the next build is only slower
	}
	return err
}
