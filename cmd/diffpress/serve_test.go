package main

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

// serve starts a preview and returns its address.
func (p project) serve() string {
	log, err := os.Create(p.path("serve.log"))
	if err != nil {
		p.Fatal(err)
	}
	defer log.Close()
	server := p.command("diffpress", "serve", "--port", "0")
	server.Stderr = log
	if err := server.Start(); err != nil {
		p.Fatal(err)
	}
	p.Cleanup(func() { server.Wait() })
	var address []byte
	p.await("the address", func() bool {
		printed, _ := os.ReadFile(log.Name())
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).Find(printed)
		return address != nil
	})
	return string(address)
}

func (p project) awaitPage(address, text string) {
	p.Helper()
	p.await(text+" at "+address, func() bool {
		response, err := http.Get(address)
		if err != nil {
			p.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return strings.Contains(string(body), text)
	})
}

func TestServeFollowsEveryInputAndOutlivesMistakes(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("a/file", "one\n")
	p.write("b/file", "two\n")
	p.write("diffpress.yaml", "pairs: [{form: a, to: b}]\n")
	address := p.serve()
	p.awaitPage(address, "unknown key &#34;form&#34;")

	p.write("diffpress.yaml", "content: content\npairs: [{from: a, to: b, slug: pair}]\n")
	p.awaitPage(address, "which is not a folder")
	p.write("content/index.md", "Greetings\n")
	p.awaitPage(address, "Greetings")
	p.write("content/index.md", "Farewell\n")
	p.awaitPage(address, "Farewell")
	p.write("b/new/deep/file", "three\n")
	p.awaitPage(address+"pair/changes.patch", "+three")
	p.write("b/new/deep/file", "four\n")
	p.awaitPage(address+"pair/changes.patch", "+four")

	p.write("diffpress.yaml", "pairs: [{archives: \"app-*\"}]\n")
	p.awaitPage(address, "no file matches")
	p.write("app-1.0/file", "1\n")
	p.write("app-1.1/file", "2\n")
	p.awaitPage(address+"local/app/1.0...1.1/changes.patch", "+2")

	p.write("diffpress.yaml", "base_url: https://site.example/a/index.html\nuses: absent\npairs: [{archives: \"app-*\"}]\n")
	p.awaitPage(address, "no source file matches absent")
	p.awaitPage(address+"feed.xml", "https://site.example/a/local/app/")
	p.awaitPage(address+"no/such/page", "href=/index.html")

	p.build("-o", "fresh")
	p.await("the same bytes as a build", func() bool { return compareFolders(p.path("public"), p.path("fresh")) == nil })

	p.await("the deletion of the site", func() bool { return os.RemoveAll(p.path("public")) == nil })
	p.awaitPage(address, "1.1")
}

func TestServeFollowsNewFoldersAndLinks(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("dist/a/app-1.0/file", "1\n")
	p.write("styles/custom.css", "b { color: red }")
	p.write("pages/more.md", "Greetings\n")
	p.write("theme/.keep", "")
	p.write("content/.keep", "")
	for link, target := range map[string]string{"theme/css": "../styles", "content/linked": "../pages"} {
		if err := os.Symlink(target, p.path(link)); err != nil {
			t.Fatal(err)
		}
	}
	p.write("diffpress.yaml", `{base_url: "https://example.org/", theme: theme, content: content,
pairs: [{archives: "dist/**/app-*"}]}`)
	address := p.serve()
	p.awaitPage(address+"nope", "Page not found")

	p.write("dist/b/c/app-1.1/file", "2\n")
	p.awaitPage(address+"local/app/1.0...1.1/changes.patch", "+2")
	p.write("styles/custom.css", "b { color: #123456 }")
	p.awaitPage(address+"nope", "#123456")
	p.write("pages/more.md", "Farewell\n")
	p.awaitPage(address+"linked/more.html", "Farewell")
	p.exits(0, "review", "dist/a/app-1.0", "dist/b/c/app-1.1", "--by", "the platform team")
	p.awaitPage(address, "the platform team")
}
