package registrytest

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
)

// A Fault answers in the server's place. Body is what the right answer would have held.
type Fault func(w http.ResponseWriter, r *http.Request, body []byte)

// Always is a number of times that does not run out.
const Always = -1

type plannedFault struct {
	suffix string
	times  int
	fault  Fault
}

// Fail gives a fault the next GET requests whose path ends in suffix.
func (s *Server) Fail(suffix string, times int, fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &plannedFault{suffix, times, fault})
}

func (s *Server) takeFault(r *http.Request) Fault {
	for _, planned := range s.faults {
		if r.Method == http.MethodGet && planned.times != 0 && strings.HasSuffix(r.URL.Path, planned.suffix) {
			planned.times--
			return planned.fault
		}
	}
	return nil
}

// Status answers with a status and a web page. Like some real error pages, that one
// repeats the request's credentials.
func Status(code int) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ []byte) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(code)
		_, _ = w.Write([]byte(`<!DOCTYPE html><title>Sorry</title><a href="/login">Sign in</a> ` + r.Header.Get("Authorization")))
	}
}

// WebPage answers 200 with an error page, as a proxy's sign-in does.
func WebPage() Fault { return Status(http.StatusOK) }

// TooManyRequests answers 429 with a Retry-After header.
func TooManyRequests(retryAfter string) Fault {
	return func(w http.ResponseWriter, r *http.Request, body []byte) {
		w.Header().Set("Retry-After", retryAfter)
		Status(http.StatusTooManyRequests)(w, r, body)
	}
}

// Cut promises the whole body and sends half.
func Cut() Fault {
	return func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body[:len(body)/2])
		_ = http.NewResponseController(w).Flush()
	}
}

// Stall sends half of the body, and then nothing until the client leaves.
func Stall() Fault {
	return func(w http.ResponseWriter, r *http.Request, body []byte) {
		Cut()(w, r, body)
		<-r.Context().Done()
	}
}

// WrongBytes sends as many bytes as it should, but the second half is zeros.
func WrongBytes() Fault {
	return func(w http.ResponseWriter, _ *http.Request, body []byte) {
		wrong := bytes.Clone(body)
		clear(wrong[len(wrong)/2:])
		_, _ = w.Write(wrong)
	}
}

// RedirectTo sends the client to the same path on another server.
func RedirectTo(serverURL string) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ []byte) {
		http.Redirect(w, r, serverURL+r.URL.EscapedPath(), http.StatusFound)
	}
}
