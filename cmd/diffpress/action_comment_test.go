package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

type comment struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
	User struct {
		Login string `json:"login"`
	} `json:"user"`
}

// A conversation stands in for GitHub's API of one pull request's comments.
type conversation struct {
	comments []comment
	refusal  int    // the status of every write, unless 0
	excuse   string // the message that goes with it
	app      string // whose token is used
}

func (c *conversation) add(author, body string) {
	added := comment{ID: len(c.comments) + 1, Body: body}
	added.User.Login = author
	c.comments = append(c.comments, added)
}

func (c *conversation) serve(t *testing.T) string {
	const issues = "/repos/acme/app/issues/"
	write := func(store func(r *http.Request, body string)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			var sent comment
			switch err := json.NewDecoder(r.Body).Decode(&sent); {
			case r.Header.Get("Authorization") != "Bearer s3cret":
				w.WriteHeader(http.StatusUnauthorized)
			case c.refusal != 0:
				w.WriteHeader(c.refusal)
				fmt.Fprintf(w, `{"message": %q}`, c.excuse)
			case err != nil || len(sent.Body) > 65536:
				w.WriteHeader(http.StatusUnprocessableEntity)
			default:
				store(r, sent.Body)
			}
		}
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /user", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	routes.HandleFunc("POST /graphql", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data": {"viewer": {"login": %q}}}`, c.app)
	})
	routes.HandleFunc("GET "+issues+"7/comments", func(w http.ResponseWriter, r *http.Request) {
		page, _ := strconv.Atoi(r.FormValue("page"))
		listed := c.comments[min(100*(page-1), len(c.comments)):min(100*page, len(c.comments))]
		_ = json.NewEncoder(w).Encode(append([]comment{}, listed...))
	})
	routes.Handle("POST "+issues+"7/comments", write(func(_ *http.Request, body string) {
		c.add(strings.TrimSuffix(c.app, "[bot]")+"[bot]", body)
	}))
	routes.Handle("PATCH "+issues+"comments/{id}", write(func(r *http.Request, body string) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		c.comments[id-1].Body = body
	}))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

func TestActionPostsOneComment(t *testing.T) {
	talk := &conversation{app: "github-actions[bot]"}
	job := newActionJob(t, "curl", "jq")
	api := talk.serve(t)
	job.env = append(job.env, "GITHUB_API_URL="+api, "GITHUB_GRAPHQL_URL="+api+"/graphql", "GITHUB_REPOSITORY=acme/app")
	post := func(summary, name string) actionRun {
		putFile(t, filepath.Join(job.workspace, "summary.md"), summary)
		return job.use(map[string]string{"comment": "summary.md", "comment-name": name, "token": "s3cret"})
	}
	expect := func(run actionRun, comments, at int, text string) {
		t.Helper()
		if run.failed || strings.Contains(run.log, "s3cret") || len(talk.comments) != comments || !strings.Contains(talk.comments[at].Body, text) {
			t.Fatalf("want %d comments, with %q in number %d; got %d and %+v", comments, text, at, len(talk.comments), run)
		}
	}
	const nothing = "## Dependency changes\n\nNo package changed.\n"

	// Neither a person who pastes the marker nor another bot's comment that quotes it is ours.
	talk.add("somebody", "<!-- diffpress upgrades -->\nmine")
	talk.add("github-actions[bot]", "quoting <!-- diffpress upgrades -->")
	for i := range 120 {
		talk.add("somebody", fmt.Sprint("remark ", i))
	}
	expect(post(nothing, "upgrades"), 122, 0, "mine")

	first := "`\"$(touch ran)\"` \\n é\n" + strings.Repeat("x", 64_500)
	expect(post(first, "upgrades"), 123, 122, first)
	expect(post("the second push", "upgrades"), 123, 122, "the second push\nAs of c0ffee.")
	expect(post("another lock file", "docs"), 124, 123, "another lock file")
	expect(post(nothing, "upgrades"), 124, 122, "No package changed.")

	talk.app = "release-helper"
	expect(post("as an app", "upgrades"), 125, 124, "as an app")
	expect(post("as an app again", "upgrades"), 125, 124, "as an app again")

	talk.refusal = http.StatusForbidden
	talk.excuse = "You have exceeded a secondary rate limit."
	if limited := post("lost", "upgrades"); !limited.failed || !strings.Contains(limited.log, "rate limit") {
		t.Errorf("a rate limit passes: %+v", limited)
	}
	talk.excuse = "Resource not accessible by integration"
	fork := post("from a fork", "upgrades")
	expect(fork, 125, 122, "No package changed.")
	if !strings.Contains(fork.log, "::warning::") {
		t.Errorf("a token that cannot write gives no warning: %s", fork.log)
	}
	talk.refusal = http.StatusInternalServerError
	if broken := post("lost", "upgrades"); !broken.failed || !strings.Contains(broken.log, "500") {
		t.Errorf("a failed request passes: %+v", broken)
	}
}
