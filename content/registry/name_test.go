package registry

import (
	"strings"
	"testing"
)

func TestParsePackage(t *testing.T) {
	for text, want := range map[string]string{
		" PyPI: Typing_Extensions ":                          "pypi:typing-extensions",
		"npm:@babel/core":                                    "npm:@babel/core",
		"npm:JSONStream@1.3.5":                               "npm:JSONStream 1.3.5",
		"maven:org.slf4j:slf4j-api":                          "maven:org.slf4j:slf4j-api",
		"pkg:npm/%40babel/core@7.24.0":                       "npm:@babel/core 7.24.0",
		"PKG:npm/@babel/core":                                "npm:@babel/core",
		"pkg:pypi/Zope.Interface@6?file_name=a.whl":          "pypi:zope-interface 6 a.whl",
		"pkg:golang/example.com/Big/x@v2.0.0%2Bincompatible": "golang:example.com/Big/x v2.0.0+incompatible",
		"pkg:maven/org.slf4j/slf4j-api@2?classifier=tests":   "maven:org.slf4j:slf4j-api 2 *-tests.jar",
		"pkg:gem/nokogiri@1.16.0?platform=java":              "gem:nokogiri 1.16.0 *-java.gem",
		"pkg:cargo/serde?checksum=sha256:ab,md5:cd":          "cargo:serde sha256:ab md5:cd",
	} {
		ref, err := ParsePackage(text)
		got := strings.Fields(ref.Package.String() + " " + ref.Version + " " + ref.Artifact + " " + strings.Join(ref.Hashes, " "))
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, words := range map[string]string{
		"express": "names no ecosystem", "nuget:x": "unknown ecosystem", "pkg:": "not a valid package URL", "npm:": "not a valid npm name",
		"npm:../x": "not a valid", "npm:@a/..": "not a valid", "pypi:requests>=2": "not a valid", "maven:org.slf4j": "org.slf4j:slf4j-api",
		"gem:..": "not a valid", "cargo:a/b": "not a valid", "golang:example.com/../x": "not a valid",
	} {
		_, err := ParsePackage(text)
		expectError(t, err, nil, words)
	}
}
