package registry

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/registry/registrytest"
)

func TestMavenTakesSourcesWhereBothSidesHaveRealOnes(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	publish := func(version, classifier, path string) registrytest.Artifact {
		return s.server.Publish(registrytest.Release{Ecosystem: ecosystem.Maven, Name: s.pkg.Name, Version: version, Variant: classifier, Files: map[string]string{path: version}})
	}
	for _, version := range []string{"1", "2", "3", "4"} {
		publish(version, "", "Kit.class")
		publish(version, "tests", "KitTest.class")
	}
	publish("1", "sources", "Kit.java")
	s.server.Remove(publish("2", "sources", "Kit.java").Path + ".sha1")
	publish("4", "sources", "README.md")
	for _, c := range [][3]string{{"2", "", "-sources.jar"}, {"3", "", ".jar"}, {"4", "", ".jar"}, {"2", "*-tests.jar", "-tests.jar"}, {"2", "*[0-9].jar", ".jar"}} {
		from, to := s.ref("1"), s.ref(c[0])
		from.Artifact, to.Artifact = c[1], c[1]
		old, new, err := s.build().Resolve(t.Context(), from, to)
		if err != nil || old.File != "demo-kit-1"+c[2] || new.File != "demo-kit-"+c[0]+c[2] {
			t.Errorf("%q: got %+v, %+v, %v", c, old, new, err)
		}
	}
}

func TestMavenSnapshotsAndUnlistedVersions(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	published := s.publish("1.0")
	folder := "/maven/org/example/demo-kit/"
	s.server.Remove(folder + "maven-metadata.xml")
	s.server.Fail(".sha1", registrytest.Always, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		fmt.Fprintf(w, "\nSHA1 (demo.jar) = %s", strings.ToUpper(string(body)))
	})
	s.expect("1.0", published)

	s.server.Reset()
	s.server.Serve(folder+"2.0-SNAPSHOT/maven-metadata.xml", []byte("<metadata><versioning><snapshot><timestamp>20240101.120000</timestamp><buildNumber>7</buildNumber></snapshot></versioning></metadata>"))
	published.Version = "2.0-SNAPSHOT"
	published.File = "demo-kit-2.0-20240101.120000-7.jar"
	s.server.Serve(folder+"2.0-SNAPSHOT/"+published.File, published.Data)
	s.expect("2.0-SNAPSHOT", published)
}

func TestMavenOnAServerThatOnlyKnowsGET(t *testing.T) {
	s := newSubject(t, ecosystem.Maven)
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			s.server.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusNotImplemented)
		}
	}))
	t.Cleanup(plain.Close)
	s.options.Registries[ecosystem.Maven] = plain.URL + "/maven"
	published := s.publish("1.0")
	for _, s.options.Offline = range []bool{false, true} {
		s.expect("1.0", published)
	}
	s.expectDownloads(1)
}
