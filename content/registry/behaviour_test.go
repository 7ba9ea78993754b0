package registry

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
	"diffpress/content/tree"
)

// configured makes the subject find its registries by the files that it is given, under "home" and "project".
func (s *subject) configured(files map[string]string, environ ...string) {
	top := s.TempDir()
	for path, text := range files {
		writeFile(s.T, filepath.Join(top, path), strings.ReplaceAll(text, "$TOP", top))
	}
	s.options.Registries = nil
	s.options.Environ = nil
	s.options.Home = filepath.Join(top, "home")
	s.options.Dir = filepath.Join(top, "project")
	s.options.Root = filepath.Join(top, "root")
	// Should a setting be missed, the public registry is not asked: the proxy is a test server.
	environ = append(environ, "HTTPS_PROXY="+registrytest.New(s).URL)
	for _, entry := range environ {
		s.options.Environ = append(s.options.Environ, strings.ReplaceAll(entry, "$TOP", top))
	}
}

func TestALongWaitStopsAllRequestsToTheHost(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	s.server.Fail("", registrytest.Always, registrytest.TooManyRequests("1800"))
	client := s.build()
	for i := range 20 {
		_, err := s.tryWith(client, Ref{Package: tree.Package{Ecosystem: ecosystem.Maven, Name: fmt.Sprint("g:a", i)}, Version: "1"})
		expectError(t, err, nil, "a wait", "30m0s", "try again")
	}
	if got := len(s.server.Requests()); got != 1 {
		t.Errorf("%d requests, want 1", got)
	}
}

func TestMavenAsksForAFixedVersionsChecksumOnce(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	published := s.publish("1.0")
	s.server.Remove(published.Path + ".sha1")
	s.server.Serve(published.Path+".sha256", []byte(strings.Repeat("0", 64)))
	_, err := s.try("1.0")
	expectError(t, err, ErrWrongHash)

	s.server.Serve(published.Path+".sha256", []byte(published.SHA256)) // a wrong one was not kept
	s.expect("1.0", published)
	s.server.Reset()
	s.expect("1.0", published)
	if got := s.server.Count(".jar.") + s.server.Count(".pom"); got != 0 {
		t.Errorf("asked again: %+v", s.server.Requests())
	}
}

func TestUploadTimes(t *testing.T) {
	when := time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)
	inEachEcosystem(t, func(s *subject) {
		release := s.release("1.0.0")
		want := when
		release.Facts.Published = when
		if s.pkg.Ecosystem == ecosystem.Golang {
			want = time.Time{} // that of a commit
		}
		if got := s.expect("1.0.0", s.server.Publish(release)).Uploaded(); !got.Equal(want) {
			s.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAModuleWithNoTags(t *testing.T) {
	s := newSubject(t, ecosystem.Golang)
	published := s.publish("0.0.0-20240101000000-abcdefabcdef")
	_, err := s.try("latest")
	expectError(t, err, ErrNotFound, "no version")
	s.server.Serve("/golang/example.com/!demo/kit/@latest", fmt.Appendf(nil, `{"Version": %q}`, published.Version))
	for _, s.options.Offline = range []bool{false, true} {
		s.expect("latest", published)
	}
}

func TestAProjectsStatus(t *testing.T) {
	for form, page := range map[string]string{
		"JSON":    `{"project-status": {"status": "STATUS"}, "files": [FILES]}`,
		"in meta": `{"meta": {"project-status": "STATUS"}, "files": [FILES]}`,
		"HTML":    `<meta name="pypi:project-status" content="STATUS">LINKS`,
	} {
		s := newSubject(t, ecosystem.PyPI)
		published := s.publish("1.0")
		s.server.Serve("/pypi/simple/demo-kit/", []byte(strings.NewReplacer("STATUS", "archived",
			"FILES", fmt.Sprintf(`{"filename": %q, "url": %q}`, published.File, published.URL),
			"LINKS", fmt.Sprintf(`<a href=%q>x</a>`, published.URL)).Replace(page)))
		if !s.expect("1.0", published).Facts.Archived {
			t.Errorf("%s: not archived", form)
		}

		other := registrytest.New(t) // must not stand in
		other.Publish(s.release("1.0"))
		s.configured(nil, "PIP_INDEX_URL="+s.server.Address(ecosystem.PyPI), "PIP_EXTRA_INDEX_URL="+other.Address(ecosystem.PyPI))
		s.server.Serve("/pypi/simple/demo-kit/", []byte(strings.NewReplacer("STATUS", "quarantined", "FILES", "", "LINKS", "").Replace(page)))
		for _, version := range []string{"1.0", "latest"} {
			_, err := s.try(version)
			expectError(t, err, nil, "is quarantined", "do not install")
		}
	}
}

func TestHowUVSearchesItsIndexes(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	second := registrytest.New(t)
	s.publish("1.0")
	s.publish("1.5")
	for _, version := range []string{"1.9", "2.0"} {
		second.Publish(s.release(version))
	}
	settings := func(top, first string) map[string]string {
		return map[string]string{"project/uv.toml": fmt.Sprintf("%s\n[[index]]\nname = 'a'\nurl = %q\n%s\n[[index]]\nname = 'b'\nurl = %q\ndefault = true\n",
			top, s.server.Address(ecosystem.PyPI), first, second.Address(ecosystem.PyPI))}
	}
	for _, c := range []struct{ top, variable, within, want string }{
		{"", "", "<2", "1.5"},
		{"", "", ">=2", ""},
		{"index-strategy = 'unsafe-first-match'", "", "<2", "1.5"},
		{"index-strategy = 'unsafe-first-match'", "", ">=2", "2.0"},
		{"index-strategy = 'first-index'", "unsafe-best-match", "<2", "1.9"},
		{`sources.Demo_Kit = [{index = "a", marker = "x"}, {index = "b", marker = "y"}]`, "", "<2", "1.9"},
		{`sources.Demo_Kit = [{index = "b", marker = "y"}]`, "", "<1.9", ""},
	} {
		s.configured(settings(c.top, ""), "UV_INDEX_STRATEGY="+c.variable)
		got, err := s.build().Latest(t.Context(), s.ref(""), Selection{Range: c.within})
		if got != c.want || err != nil && !errors.Is(err, ErrNotFound) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		} else if _, err := s.try(got); got != "" && err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}

	s.server.Fail(s.listing, registrytest.Always, registrytest.Status(http.StatusForbidden))
	for ignored, want := range map[string]error{"ignore-error-codes = [403]": nil, "ignore-error-codes = [401]": ErrDenied} {
		s.configured(settings("", ignored))
		if _, err := s.try("2.0"); !errors.Is(err, want) {
			t.Errorf("%s: %v", ignored, err)
		}
	}
	// The test server is also the proxy, so the name is never looked up.
	s.configured(nil, "HTTP_PROXY="+s.server.URL, "UV_INDEX=http://download.pytorch.example/pypi/simple",
		"UV_DEFAULT_INDEX="+second.Address(ecosystem.PyPI))
	if _, err := s.try("2.0"); err != nil {
		t.Error(err)
	}
}

func TestSettingsOfPnpmAndOfNodesPrefix(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	address := s.server.Address(ecosystem.NPM)
	s.server.RequireAuthorization("Bearer right")
	token := strings.TrimPrefix(address, "http:") + ":_authToken="
	const workspace, login = "project/pnpm-workspace.yaml", "home/.config/pnpm/auth.ini"
	for name, c := range map[string]struct {
		alias string
		files map[string]string
	}{
		"a scope":    {"", map[string]string{workspace: "registries: {'@demo': " + address + "}", login: token + "right", "home/.npmrc": token + "stale"}},
		"an address": {"", map[string]string{workspace: "registries:\n  " + address + ": {scopes: ['@']}", login: token + "stale", "project/.npmrc": token + "right"}},
		"global":     {"", map[string]string{"project/pnpm-lock.yaml": "", "home/.config/pnpm/config.yaml": "registries: {default: " + address + "}", login: token + "right"}},
		"a prefix":   {"work", map[string]string{workspace: "registries:\n  " + address + ": {prefix: work}", login: token + "right"}},
		"a name":     {"work", map[string]string{workspace: "namedRegistries: {work: " + address + "}", login: token + "right"}},
		"not pnpm's": {"", map[string]string{"home/.npmrc": "registry=" + address + "\n" + token + "right", login: token + "stale"}},
		"the prefix": {"", map[string]string{"opt/bin/node": "", "opt/etc/npmrc": "registry=" + address + "\n" + token + "right"}},
		"a moved prefix": {"", map[string]string{
			"opt/bin/node": "", "opt/bin/npm": "", "opt/npmrc": "globalconfig=$TOP/etc/npmrc", "etc/npmrc": "registry=" + address + "\n" + token + "right",
		}},
	} {
		s.configured(c.files, "PATH=$TOP/none"+string(os.PathListSeparator)+"$TOP/opt/bin")
		got, err := s.tryWith(s.build(), Ref{Package: s.pkg, Version: "1.0.0", RegistryAlias: c.alias})
		if err != nil || got.SHA256 != published.SHA256 {
			t.Errorf("%s: %v", name, err)
		}
	}
	_, err := s.tryWith(s.build(), Ref{Package: s.pkg, Version: "1.0.0", RegistryAlias: "unknown"})
	expectError(t, err, nil, `"unknown"`, "namedRegistries")
}

func TestAPublicPackageIsToldFromAPrivateOne(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	s.publish("1.0.0")
	s.options.Registries[ecosystem.NPM] = withUser(s.server.Address(ecosystem.NPM))
	isPublic := func() bool {
		client := s.build()
		_, artifact, err := client.Resolve(t.Context(), Ref{}, s.ref("1.0.0"))
		return err == nil && client.IsPublic(t.Context(), artifact)
	}
	for _, s.options.Offline = range []bool{false, true} {
		if !isPublic() {
			t.Error("a package that anyone may have is not public")
		}
	}
	s.options.Offline = false
	s.server.Fail(s.listing, 2, func(w http.ResponseWriter, r *http.Request, body []byte) {
		if r.Header.Get("Authorization") == "" { // a namesake, with other content
			body = []byte(strings.NewReplacer("integrity", "x", "shasum", "y").Replace(string(body)))
		}
		w.Write(body)
	})
	if isPublic() {
		t.Error("a namesake made it public")
	}
	s.usePassword()
	if isPublic() {
		t.Error("a package behind a password is public")
	}
}

func TestWhatThePackumentSays(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"versions": {"1.0.0": {"dist": {"tarball": %q},
		"scripts": {"postinstall": "node a.js", "test": "x"}, "Scripts": {"install": "y"}, "dependencies": {"b": 7, "extra": "^1"},
		"_npmUser": {"name": "GitHub Actions", "trustedPublisher": {"id": "github", "oidcConfigId": "oidc:1"}}}}}`, published.URL))
	for _, s.options.Offline = range []bool{false, true} {
		facts := s.expect("1.0.0", published).Facts
		if got := fmt.Sprint(facts.Listed.Scripts, facts.Listed.Dependencies["extra"], facts.TrustedPublisher); got != "map[postinstall:node a.js]^1github oidc:1" {
			t.Errorf("got %s", got)
		}
	}
}

// A cache from the release before holds listings with less in them, under the same keys.
func TestAnEarlierReadingServesOfflineAndIsRenewedOnline(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	s.expect("1.0.0", published)
	key := fmt.Sprintln(1, false, s.server.Address(ecosystem.NPM)+"@demo%2fkit")
	var kept record[listing]
	if !s.options.Cache.Listing(key, &kept) || kept.ETag == "" {
		t.Fatal("the listing is not under its key")
	}
	kept.Reading = 0
	kept.Value.Releases[0].Files[0].Listed = nil
	if err := s.options.Cache.StoreListing(key, kept); err != nil {
		t.Fatal(err)
	}
	for _, s.options.Offline = range []bool{true, false} {
		if got := s.expect("1.0.0", published).Facts.Listed; (got == nil) != s.options.Offline {
			t.Errorf("offline is %v, and the packument's entry is %v", s.options.Offline, got)
		}
	}
}

// raw answers with the given bytes, and closes the connection.
func raw(answer func(body string) string) registrytest.Fault {
	return func(w http.ResponseWriter, r *http.Request, body []byte) {
		connection, _, _ := http.NewResponseController(w).Hijack()
		defer connection.Close()
		fmt.Fprint(connection, answer(string(body)))
	}
}

func TestNoErrorRepeatsAServer(t *testing.T) {
	const token = "token4f9a"
	for _, answer := range []string{
		"%s\r\n\r\n", "HTTP/1.1 %s\r\n\r\n", "HTTP/%s 200 OK\r\n\r\n", "HTTP/1.1 200 OK\r\nrefused %s\r\n\r\n", "HTTP/1.1 500 %s\r\n\r\n",
		"HTTP/1.1 200 OK\r\nContent-Length: %s\r\n\r\n", "HTTP/1.1 200 OK\r\nTransfer-Encoding: %s\r\n\r\n",
		"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%s\r\n", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nx %s\r\n\r\n",
		"HTTP/1.1 302 Found\r\nLocation: %s://x\r\n\r\n", "HTTP/1.1 302 Found\r\nLocation: http://%s.example/\r\n\r\n",
		"HTTP/1.1 200 OK\r\n\r\n{\"meta\": {\"api-version\": \"%s\"}, \"files\": []}",
	} {
		s := newSubject(t, ecosystem.PyPI)
		s.options.Environ = []string{"HTTP_PROXY=" + s.server.URL} // for the redirect, whose host is never looked up
		s.options.Registries[ecosystem.PyPI] = withUser(s.server.Address(ecosystem.PyPI))
		s.server.Fail("", registrytest.Always, raw(func(string) string { return fmt.Sprintf(answer, token) }))
		if _, err := s.try("1.0"); err == nil {
			t.Errorf("%q passed", answer)
		} else {
			s.expectNoLeak(err, token)
		}
	}
}

func TestAListingThatBreaksOffIsNeverTaken(t *testing.T) {
	for eco, whole := range map[ecosystem.ID]func(string) string{
		ecosystem.PyPI: func(body string) string { return "<html><body>" + body + "</body>" },
		ecosystem.Gem:  nil, ecosystem.Golang: nil, ecosystem.Cargo: nil, ecosystem.NPM: nil, ecosystem.Maven: nil,
	} {
		s := newSubject(t, eco)
		s.server.HTMLOnly()
		s.publish("1.0.0")
		s.publish("1.0.10")
		s.options.Limits.Attempts = 1
		for drop := 1; drop < 60; drop++ {
			atLineEnd := false
			s.server.Fail(s.listing, 1, raw(func(body string) string {
				if whole != nil {
					body = whole(body)
				}
				body = body[:max(len(body)-drop, 0)]
				atLineEnd = whole == nil && (body == "" || strings.HasSuffix(body, "\n"))
				return "HTTP/1.0 200 OK\r\nETag: \"1\"\r\n\r\n" + body
			}))
			// A format of lines cannot show a cut between two. That is then mended by the next build.
			want := []string{s.spell("1.0.0"), s.spell("1.0.10")}
			if got, err := s.build().Versions(t.Context(), s.ref(""), Selection{}); err == nil && !slices.Equal(got, want) && !atLineEnd {
				t.Errorf("%s, less %d bytes: %v", eco, drop, got)
			}
		}
		for _, r := range s.server.Requests() {
			if r.Header.Get("If-None-Match") == `"1"` {
				t.Errorf("%s: a listing of no stated length was kept with its ETag", eco)
			}
		}
	}
}

func TestAnEndlessListingCostsLittleMemory(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	s.options.Limits.ListingBytes = 128 << 20
	s.server.Fail(s.listing, 1, func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		for block, err := make([]byte, 1<<20), error(nil); err == nil; {
			_, err = w.Write(block)
		}
	})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := s.try("1.0.0")
	runtime.ReadMemStats(&after)
	expectError(t, err, ErrTooLarge)
	got := (after.TotalAlloc - before.TotalAlloc) >> 20
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		got /= 2 // io.ReadAll then allocates each of its buffers twice
	}
	if got > 64 {
		t.Errorf("it took %d MiB", got)
	}
	if left := readAll(s, s.options.Cache.Dir()); len(left) > 0 {
		t.Errorf("%d files are left in the cache", len(left))
	}
}

func TestWhateverStandsInTheCacheIsMended(t *testing.T) {
	s := newSubject(t, ecosystem.NPM)
	published := s.publish("1.0.0")
	s.expect("1.0.0", published)
	paths, _ := filepath.Glob(filepath.Join(s.options.Cache.Dir(), "v1", "*"))
	for i := 0; i < len(paths); i++ {
		below, _ := filepath.Glob(filepath.Join(paths[i], "*"))
		paths = append(paths, below...)
	}
	for _, path := range paths {
		info, _ := os.Stat(path)
		os.RemoveAll(path)
		if info == nil || info.IsDir() {
			writeFile(t, path, "")
		} else {
			writeFile(t, filepath.Join(path, "within"), "")
		}
		for _, s.options.Offline = range []bool{false, true} {
			s.expect("1.0.0", published)
		}
	}
}

func TestCertificateHints(t *testing.T) {
	for goos, want := range map[string]bool{"linux": true, "darwin": false, "windows": false} {
		if hint := certificateHint(goos); strings.Contains(hint, "SSL_CERT_FILE") != want {
			t.Errorf("%s: %s", goos, hint)
		}
	}
}

func TestAPublicPOMCannotHaveAPrivateReleaseRead(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	private := registrytest.New(t)
	private.RequirePassword(user, password)
	private.Publish(registrytest.Release{Ecosystem: ecosystem.Maven, Name: "corp:secret", Version: "1"})
	s.configured(map[string]string{"home/.m2/settings.xml": fmt.Sprintf(`<settings><profiles><profile>
		<activation><activeByDefault>true</activeByDefault></activation><repositories>
		<repository><id>central</id><url>%s</url></repository><repository><id>own</id><url>%s</url></repository>
		</repositories></profile></profiles></settings>`, s.server.Address(ecosystem.Maven), withUser(private.Address(ecosystem.Maven)))})
	const secret, folder = "<groupId>corp</groupId><artifactId>secret</artifactId><version>1</version>", "/maven/org/example/demo-kit/"
	s.server.Serve(folder+"1/demo-kit-1.pom", []byte("<project><distributionManagement><relocation>"+secret+"</relocation></distributionManagement></project>"))
	_, err := s.try("1")
	expectError(t, err, nil, "takes credentials")

	s.publish("2")
	s.server.Serve(folder+"2/demo-kit-2.pom", []byte("<project><parent>"+secret+"</parent></project>"))
	if _, a, err := s.build().Resolve(t.Context(), Ref{}, s.ref("2")); err != nil || len(a.POMs) != 1 || len(a.Lacks) != 1 {
		t.Errorf("got %+v, %v", a, err)
	}
}
