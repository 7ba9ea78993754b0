package registry

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/asn1"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"diffpress/content/tree"
)

// An attester is a protocol whose files may have provenance. We read that, and do not verify it.
type attester interface {
	parseProvenance(f file, body []byte) (provenance, error)
}

// A provenance is who says that they built a file, and from what.
type provenance struct {
	Publisher string
	Source    tree.Source
}

// UnmarshalJSON also takes the bare publisher that earlier releases cached.
func (p *provenance) UnmarshalJSON(data []byte) error {
	type plain provenance
	if json.Unmarshal(data, &p.Publisher) == nil {
		return nil
	}
	return json.Unmarshal(data, (*plain)(p))
}

// attest adds a file's provenance to its facts. A registry that cannot give it fails no pair, but the facts say so.
func attest(ctx context.Context, src *source, protocol attester, f *file) {
	address := f.Provenance
	if strings.HasPrefix(address, "/") { // npm asks the configured registry, whatever host the listing names
		address = src.at(address[1:])
	}
	const accept = "application/vnd.pypi.integrity.v1+json, application/json; q=0.8"
	found, err := document[provenance]{
		request: request{what: "the provenance of " + f.Name, address: address, accept: accept},
		fixed:   true, reading: 2,
		parse: func(body []byte, _ *response) (provenance, error) { return protocol.parseProvenance(*f, body) },
	}.load(ctx, src)
	// Many of npm's mirrors serve no provenance at all, and there the listing names the publisher.
	isNotServed := errors.Is(err, ErrNotFound) && f.Facts.Publisher != ""
	f.Facts.ProvenanceUnread = err != nil && !isNotServed
	f.Facts.Publisher = cmp.Or(found.Publisher, f.Facts.Publisher)
	if found.Source != (tree.Source{}) {
		f.Facts.Source = found.Source
		f.Facts.Source.Attested = true
	}
}

// parseProvenance takes the source from the signer's certificate, since PyPI's statement has none.
func (pypi) parseProvenance(_ file, body []byte) (provenance, error) {
	var answer struct {
		Groups []struct {
			Publisher    map[string]any
			Attestations []struct {
				Material struct{ Certificate []byte } `json:"verification_material"`
			}
		} `json:"attestation_bundles"`
	}
	_ = json.Unmarshal(body, &answer)
	if len(answer.Groups) == 0 { // a damaged certificate leaves the rest
		return provenance{}, errMalformed
	}
	first := answer.Groups[0]
	found := provenance{Publisher: publisherName(first.Publisher)}
	for _, attestation := range first.Attestations {
		found.Source = cmp.Or(found.Source, certifiedSource(attestation.Material.Certificate))
	}
	return found, nil
}

// publisherName gives a trusted publisher's kind, and the field that says whose it is. Of a kind that
// has none of those it gives all fields, so that two publishers never read as one.
func publisherName(fields map[string]any) string {
	kind, _ := fields["kind"].(string)
	for _, name := range []string{"repository", "email", "project_id"} {
		if owner, _ := fields[name].(string); owner != "" {
			return strings.TrimSpace(kind + " " + owner)
		}
	}
	words := []string{kind}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if text, _ := fields[name].(string); text != "" && name != "kind" {
			words = append(words, text)
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// certifiedSource reads the extensions that Sigstore's authority puts in a workflow's certificate.
func certifiedSource(der []byte) (source tree.Source) {
	const sigstore = "1.3.6.1.4.1.57264.1."
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return source
	}
	fields := map[string]*string{
		sigstore + "12": &source.Repository, sigstore + "13": &source.Commit, sigstore + "14": &source.Ref,
	}
	for _, extension := range certificate.Extensions {
		if field := fields[extension.Id.String()]; field != nil {
			_, _ = asn1.Unmarshal(extension.Value, field) // one of another type stays empty
		}
	}
	return source
}

// A slsaStatement is an in-toto statement of SLSA provenance: version 1 from GitHub, or 0.2 from GitLab.
type slsaStatement struct {
	Subject   []slsaResource
	Predicate struct {
		BuildDefinition struct{ ResolvedDependencies []slsaResource }
		Invocation      struct{ ConfigSource slsaResource }
	}
}

type slsaResource struct {
	URI    string
	Digest map[string]string
}

// parseProvenance takes the source from the first statement that is about this tarball, and names one.
func (npm) parseProvenance(f file, body []byte) (provenance, error) {
	var answer struct {
		Attestations []struct {
			Bundle struct{ DSSEEnvelope struct{ Payload []byte } }
		}
	}
	if json.Unmarshal(body, &answer) != nil {
		return provenance{}, errMalformed
	}
	isTarball := func(subject slsaResource) bool {
		return f.Hash != "" && parseDigest(f.Hash.algorithm()+":"+subject.Digest[f.Hash.algorithm()]) == f.Hash
	}
	for _, attestation := range answer.Attestations {
		var s slsaStatement
		_ = json.Unmarshal(attestation.Bundle.DSSEEnvelope.Payload, &s)
		from := append(s.Predicate.BuildDefinition.ResolvedDependencies, s.Predicate.Invocation.ConfigSource)[0]
		if from.URI != "" && slices.ContainsFunc(s.Subject, isTarball) {
			source := tree.Source{Commit: cmp.Or(from.Digest["gitCommit"], from.Digest["sha1"])}
			repository, ref, hasRef := strings.Cut(strings.TrimPrefix(from.URI, "git+"), "@refs/")
			source.Repository = repository
			if hasRef {
				source.Ref = "refs/" + ref
			}
			return provenance{Source: source}, nil
		}
	}
	return provenance{}, nil
}
