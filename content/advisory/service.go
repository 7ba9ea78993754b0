package advisory

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"sync"
)

// mostPages bounds the replies on one package. A reply holds up to a thousand records.
const mostPages = 100

// A service is a server with OSV's API.
type service struct {
	client  *Client
	address string   // may hold credentials
	answers sync.Map // of func() (holding, error), by Package
}

func (s *service) name() string {
	parsed, err := url.Parse(s.address)
	if err != nil {
		return "the advisory server"
	}
	return parsed.Host
}

func (s *service) records(ctx context.Context, p Package) (holding, error) {
	answer, _ := s.answers.LoadOrStore(p, sync.OnceValues(func() (holding, error) { return s.refresh(ctx, p) }))
	return answer.(func() (holding, error))()
}

// refresh keeps each answer for offline builds. A server that fails is never covered for by an earlier
// answer, which would lack just the records that are new.
func (s *service) refresh(ctx context.Context, p Package) (held holding, err error) {
	key := fmt.Sprintln("advisories", s.endpoint(), p.Ecosystem, p.Name)
	if s.client.Offline && s.client.Cache.Listing(key, &held) {
		return held, nil
	}
	held, err = s.ask(ctx, p)
	if err == nil {
		_ = s.client.Cache.StoreListing(key, held) // without it, only an offline build knows less
	}
	return held, err
}

// endpoint is the address without credentials, which may change while the server stays the same.
func (s *service) endpoint() string {
	parsed, err := url.Parse(s.address)
	if err != nil {
		return s.address
	}
	parsed.User = nil
	return strings.TrimRight(parsed.String(), "/")
}

func (s *service) ask(ctx context.Context, p Package) (held holding, err error) {
	query := struct {
		Package Package `json:"package"`
		Token   string  `json:"page_token,omitempty"`
	}{Package: p}
	const what = "the list of advisories" // with no name, so that one outage is one message
	for range mostPages {
		var page map[string]json.RawMessage
		if err := s.client.Registry.Post(ctx, s.address, "v1/query", what, query, &page); err != nil {
			return holding{}, err
		}
		var records []json.RawMessage
		query.Token = ""
		if !decodePage(page, &records, &query.Token) {
			return holding{}, fmt.Errorf("%s from %s is not in OSV's format", what, s.name())
		}
		for _, data := range records {
			held.add(data, p)
		}
		if query.Token == "" {
			return held, nil
		}
	}
	return holding{}, fmt.Errorf("%s from %s has more than %d pages", what, s.name(), mostPages)
}

// decodePage reports whether a reply is one of OSV's. An empty object is how it says "no records",
// so an object with nothing but other keys, such as a gateway's error, must not pass for that.
func decodePage(page map[string]json.RawMessage, records *[]json.RawMessage, token *string) bool {
	understood := page != nil && len(page) == 0
	for key, target := range map[string]any{"vulns": records, "next_page_token": token} {
		if value, given := page[key]; given {
			if json.Unmarshal(value, target) != nil {
				return false
			}
			understood = true
		}
	}
	return understood
}
