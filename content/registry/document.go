package registry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"diffpress/content/cache"
)

// documentFormat is part of each document's key. Raising it would empty every cache of listings, also for
// offline builds: raise a document's reading instead.
const documentFormat = 1

// A document is a small answer of a registry: a listing, a checksum, a file's size.
type document[T any] struct {
	request
	fixed bool // once it exists it never changes, so it is not asked for again
	extra bool // a build can do without it, so a refusal counts as its absence: storage buckets answer 403 for both

	verbatim bool // a byte order mark stays
	// reading is raised when the parser makes more of the same answer. An earlier reading then serves only offline.
	reading int
	parse   func(body []byte, r *response) (T, error)
}

// A record is a document as the cache keeps it: parsed, which makes it a small part of the
// answer's size and leaves out whatever else the server wrote.
type record[T any] struct {
	Value   T    `json:"value"`
	Missing bool `json:"missing,omitempty"` // lets an offline build take the same turns
	Private bool `json:"private,omitempty"`
	Reading int  `json:"reading,omitempty"`
	cache.Validators
}

// A secretBearer is a value with addresses in it that must not reach the cache.
type secretBearer interface {
	withoutSecrets() (value any, changed bool)
}

func (r request) key() string {
	if r.anonymous {
		return fmt.Sprintln(documentFormat, "anonymous", r.address)
	}
	return fmt.Sprintln(documentFormat, r.head, r.address)
}

// isCached reports whether an earlier build found the document.
func (d document[T]) isCached(src *source) bool {
	var kept record[T]
	return src.client.cache.Listing(d.key(), &kept) && !kept.Missing
}

// load returns the document, having asked the server at most once in this build.
// The value is shared and must not be changed.
func (d document[T]) load(ctx context.Context, src *source) (T, error) {
	key := d.key()
	shared, err := src.client.documents.get(ctx, key, func() (any, error) { return d.refresh(ctx, src, key) })
	kept, _ := shared.(record[T])
	if err == nil && kept.Missing {
		err = errorf(ErrNotFound, "%s is not on %s", d.what, src)
	}
	src.private = src.private || kept.Private
	return kept.Value, err
}

func (d document[T]) refresh(ctx context.Context, src *source, key string) (record[T], error) {
	store := src.client.cache
	local := src.base.Scheme == "file"
	var kept record[T]
	if local || !store.Listing(key, &kept) || kept.Reading < d.reading && !src.client.offline {
		kept = record[T]{}
	} else if src.client.offline || d.fixed && !kept.Missing {
		return kept, nil
	}

	d.validators = kept.Validators
	unchanged := false
	err := src.send(ctx, d.request, func(r *response) error {
		unchanged = r.unchanged
		if unchanged {
			return nil
		}
		body, err := store.ReadAll(r.body)
		if is[*fs.PathError](err) {
			return cacheFailure(err)
		} else if err != nil {
			return err
		}
		if !d.verbatim {
			body = bytes.TrimPrefix(body, []byte("\ufeff"))
		}
		value, err := d.parse(body, r)
		if err != nil {
			return src.unreadable(d.what, body, err)
		}
		kept = record[T]{Value: value, Private: r.private, Reading: d.reading}
		if !r.unframed { // else it may be cut, and "not modified" would keep it so
			kept.Validators = r.validators()
		}
		return nil
	})
	switch {
	case errors.Is(err, ErrNotFound), d.extra && errors.Is(err, ErrDenied):
		kept = record[T]{Missing: true}
	case err != nil:
		return record[T]{}, err
	}
	if unchanged || local {
		return kept, nil
	}

	stored := record[any]{kept.Value, kept.Missing, kept.Private, kept.Reading, kept.Validators}
	if bearer, ok := stored.Value.(secretBearer); ok {
		var changed bool
		// Without its addresses a listing serves offline only, so it must not be revalidated.
		stored.Value, changed = bearer.withoutSecrets()
		if changed {
			stored.Validators = cache.Validators{}
		}
	}
	return kept, cacheFailure(store.StoreListing(key, stored))
}

// errMalformed is a parser's answer to a body that is not in the protocol's format.
var errMalformed = errors.New("malformed")

// errCutOff is its answer to one that is in the format as far as it goes. Another attempt may mend that.
var errCutOff = errors.New("cut off")

// unreadable passes on a parser's own Error, and otherwise quotes nothing of the body.
func (s *source) unreadable(what string, body []byte, err error) error {
	if _, explained := errors.AsType[*Error](err); explained {
		return err
	}
	if err == errCutOff {
		return errorf(errCutOff, "%s from %s was cut off", what, placeOf(s.base))
	}
	if isHTML(body) {
		return s.webPage(what)
	}
	return errorf(nil, "%s from %s is not in the registry's format", what, placeOf(s.base)).
		withHint("check the address in %s", s.setting)
}

func isHTML(start []byte) bool { return strings.HasPrefix(http.DetectContentType(start), "text/html") }

func (s *source) webPage(what string) error {
	return errorf(nil, "%s sent a web page in place of %s", placeOf(s.base), what).
		withHint("it may be a sign-in or error page; check the credentials, and the address in %s", s.setting)
}

// cacheFailure returns nil for nil.
func cacheFailure(err error) error {
	if err == nil {
		return nil
	}
	return errorf(nil, "cannot write to the cache: %v", rootCause(err)).
		withHint("`diffpress cache` shows its place; DIFFPRESS_CACHE names another folder")
}
