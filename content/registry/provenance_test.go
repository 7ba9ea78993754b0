package registry

import (
	"crypto/ed25519"
	"crypto/sha512"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/base64"
	"fmt"
	"math/big"
	"testing"

	"diffpress/content/ecosystem"
	"diffpress/content/tree"
)

var attested = tree.Source{Repository: "https://forge.example/demo/kit", Commit: "abc123", Ref: "refs/tags/v1", Attested: true}

func TestTheSourceInPyPIsCertificate(t *testing.T) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	for number, text := range map[int]string{12: attested.Repository, 13: attested.Commit, 14: attested.Ref} {
		value, _ := asn1.MarshalWithParams(text, "utf8")
		template.ExtraExtensions = append(template.ExtraExtensions, pkix.Extension{Id: []int{1, 3, 6, 1, 4, 1, 57264, 1, number}, Value: value})
	}
	public, private, _ := ed25519.GenerateKey(nil)
	der, err := x509.CreateCertificate(nil, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	s := newSubject(t, ecosystem.PyPI)
	release := s.release("1.0")
	release.Facts.Attested = true
	published := s.server.Publish(release)
	address := s.server.Serve("/pypi/integrity/"+published.File+"/provenance", fmt.Appendf(nil, `{"attestation_bundles": [{
		"publisher": {"kind": "Forge", "repository": "demo/kit"},
		"attestations": [{"verification_material": {"certificate": %q}}]}]}`, base64.StdEncoding.EncodeToString(der)))
	if got := s.expect("1.0", published).Facts; got.Source != attested || got.Publisher != "Forge demo/kit" {
		t.Errorf("got %+v", got)
	}

	// The release before kept only the publisher.
	if err := s.options.Cache.StoreListing(fmt.Sprintln(1, false, address), map[string]string{"value": "Forge old/kit"}); err != nil {
		t.Fatal(err)
	}
	s.options.Offline = true
	if got := s.expect("1.0", published).Facts; got.Publisher != "Forge old/kit" {
		t.Errorf("from an earlier cache, got %+v", got)
	}
}

func TestProvenanceThatCannotBeRead(t *testing.T) {
	s := newSubject(t, ecosystem.PyPI)
	release := s.release("1.0")
	release.Facts.Attested = true
	published := s.server.Publish(release)
	path := "/pypi/integrity/" + published.File + "/provenance"
	s.server.Serve(path, []byte("{}"))
	if got := s.expect("1.0", published).Facts; !got.ProvenanceUnread {
		t.Errorf("got %+v", got)
	}
	s.server.Serve(path, []byte(`{"attestation_bundles": [{"publisher": {"kind": "CircleCI", "project_id": "p1", "vcs_ref": "v1"}}]}`))
	if got := s.expect("1.0", published).Facts; got.ProvenanceUnread || got.Publisher != "CircleCI p1" {
		t.Errorf("got %+v", got)
	}
	if got := publisherName(map[string]any{"kind": "New", "team": "a", "job": "b", "claims": nil}); got != "New b a" {
		t.Errorf("a publisher of an unknown kind is %q", got)
	}
}

func TestTheSourceInNPMsProvenance(t *testing.T) {
	const uri = `"uri": "git+https://forge.example/demo/kit@refs/tags/v1"`
	const v1 = `{"buildDefinition": {"resolvedDependencies": [{` + uri + `, "digest": {"gitCommit": "abc123"}}]}}`
	for _, c := range []struct {
		predicate string
		ofAnother bool
		want      tree.Source
	}{
		{v1, false, attested},
		{`{"invocation": {"configSource": {` + uri + `, "digest": {"sha1": "abc123"}}}}`, false, attested},
		{v1, true, tree.Source{Commit: "head"}},
		{`[`, false, tree.Source{Commit: "head"}},
	} {
		s := newSubject(t, ecosystem.NPM)
		published := s.publish("1.0.0")
		sum := sha512.Sum512(published.Data)
		s.server.Serve("/npm/@demo/kit", fmt.Appendf(nil, `{"versions": {"1.0.0": {"gitHead": "head", "dist": {"tarball": %q, "integrity": "sha512-%s",
			"attestations": {"url": "https://elsewhere.example/-/attestations/kit", "provenance": {}}}}}}`, published.URL, base64.StdEncoding.EncodeToString(sum[:])))
		if c.ofAnother {
			sum[0]++
		}
		statement := fmt.Appendf(nil, `{"subject": [{"digest": {"sha512": "%x"}}], "predicate": %s}`, sum, c.predicate)
		s.server.Serve("/npm/-/attestations/kit", fmt.Appendf(nil, `{"attestations": [{}, {"bundle": {"dsseEnvelope": {"payload": %q}}}]}`,
			base64.StdEncoding.EncodeToString(statement)))
		if got := s.expect("1.0.0", published).Facts.Source; got != c.want {
			t.Errorf("%s: got %+v", c.predicate, got)
		}
	}
}

func TestTheSourceInGosInfo(t *testing.T) {
	s := newSubject(t, ecosystem.Golang)
	published := s.publish("1.0.0")
	s.server.Serve("/golang/example.com/!demo/kit/@v/v1.0.0.info", []byte(`{"Version": "v1.0.0",
		"Origin": {"VCS": "git", "URL": "https://forge.example/demo", "Subdir": "kit", "Hash": "abc123", "Ref": "refs/tags/kit/v1.0.0"}}`))
	want := tree.Source{Repository: "https://forge.example/demo", Commit: "abc123", Ref: "refs/tags/kit/v1.0.0", Directory: "kit"}
	if got := s.expect("1.0.0", published).Facts.Source; got != want {
		t.Errorf("got %+v", got)
	}
}
