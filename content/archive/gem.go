package archive

import (
	"archive/tar"
	"bufio"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"slices"
	"strings"

	"diffpress/content/document"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// A gem is a plain tar around these members.
const (
	gemData      = "data.tar.gz"
	gemSpec      = pkginfo.GemSpec
	gemPlainSpec = "metadata" // in the oldest gems
	gemChecksums = "checksums.yaml.gz"

	maxGemMembers = 64
	maxGemSpec    = 16 << 20
)

// A gem holds what a gem stores beside its files.
type gem struct {
	spec     string
	oddities []tree.Oddity

	dataStart, dataEnd int64 // where its files are stored
}

type gemMember struct {
	name    string
	content *io.SectionReader
}

// gemMembers lists a plain tar by its headers alone.
func gemMembers(stored *io.SectionReader) ([]gemMember, error) {
	blocks := rewound(stored)
	reader := tar.NewReader(blocks)
	var members []gemMember
	for len(members) < maxGemMembers {
		header, err := reader.Next()
		if err == io.EOF {
			return members, nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return members, corrupt(err)
		}
		start, _ := blocks.Seek(0, io.SeekCurrent)
		members = append(members, gemMember{header.Name, io.NewSectionReader(stored, start, header.Size)})
	}
	return members, fmt.Errorf("the gem has %d members or more, where RubyGems writes six at most", maxGemMembers)
}

func isGem(stored *io.SectionReader) bool {
	members, _ := gemMembers(stored) // a fault is reported by the scan
	has := func(name string) bool {
		return slices.ContainsFunc(members, func(m gemMember) bool { return m.name == name })
	}
	return has(gemData) && (has(gemSpec) || has(gemPlainSpec))
}

// scan visits the files in the gem's data, then any member that RubyGems does not write.
func (g *gem) scan(ctx context.Context, stored *io.SectionReader, counted *tally, visit func(*entry) error) error {
	members, err := gemMembers(stored)
	if err != nil {
		return err
	}
	byName := map[string]*io.SectionReader{}
	for _, m := range members {
		if byName[m.name] != nil {
			return corrupt(fmt.Errorf("the gem holds %q twice", m.name))
		}
		byName[m.name] = m.content
		if m.name == gemSpec || m.name == gemPlainSpec { // the later one counts, as in RubyGems
			g.spec, err = readGemText(m.content)
			if err != nil {
				return failedAt(m.name, err)
			}
		}
	}
	g.oddities, err = checkGem(byName)
	if err != nil {
		return failedAt(gemChecksums, err)
	}
	_, start, size := byName[gemData].Outer()
	g.dataStart, g.dataEnd = start, start+size
	if err := scanTar(ctx, byName[gemData], gemData, counted, visit); err != nil {
		return err
	}
	for _, m := range members {
		if slices.Contains([]string{gemData, gemSpec, gemPlainSpec, gemChecksums}, strings.TrimSuffix(m.name, ".sig")) {
			continue
		}
		e := &entry{name: m.name, mode: tree.Regular, size: m.content.Size(), stray: true}
		e.open = func(*inflater) (io.ReadCloser, error) { return io.NopCloser(rewound(m.content)), nil }
		if err := counted.count(e.size); err != nil {
			return err
		}
		if err := visit(e); err != nil {
			return err
		}
	}
	return nil
}

func readGemText(member *io.SectionReader) (string, error) {
	var content io.Reader = rewound(member)
	if decompress := compressionOf(readHead(member)); decompress != nil {
		var err error
		content, err = decompress(bufio.NewReader(content))
		if err != nil {
			return "", corrupt(err)
		}
	}
	text, err := io.ReadAll(io.LimitReader(content, maxGemSpec+1))
	if err != nil {
		return "", corrupt(err)
	}
	if len(text) > maxGemSpec {
		return "", fmt.Errorf("it is larger than %s", formatSize(maxGemSpec))
	}
	return string(text), nil
}

// checkGem holds the members to the gem's checksums, which are optional.
func checkGem(members map[string]*io.SectionReader) ([]tree.Oddity, error) {
	if members[gemChecksums] == nil {
		return nil, nil
	}
	text, err := readGemText(members[gemChecksums])
	if err != nil {
		return nil, err
	}
	documents, err := document.YAML(text[:min(len(text), bufferSize)], true)
	listed := &document.Node{}
	if len(documents.Children) > 0 {
		listed = documents.Children[0]
	}
	var oddities []tree.Oddity
	fault := func(name, detail string) {
		oddities = append(oddities, tree.Oddity{Kind: tree.WrongChecksum, Path: name, Detail: detail})
	}
	if err != nil || len(text) > bufferSize || listed.Exists() && listed.Kind != document.Table {
		fault(gemChecksums, "it is not a list of checksums")
		return oddities, nil
	}
	for _, name := range []string{gemData, gemPlainSpec, gemSpec} {
		if members[name] == nil {
			continue
		}
		checked := false
		differs := false
		sums := map[string]hash.Hash{"SHA1": sha1.New(), "SHA256": sha256.New(), "SHA512": sha512.New()}
		for algorithm, sum := range sums {
			if wanted := listed.Get(algorithm, name).Text; wanted != "" {
				if _, err := io.Copy(sum, rewound(members[name])); err != nil {
					return nil, err
				}
				checked = true
				differs = differs || !strings.EqualFold(wanted, hex.EncodeToString(sum.Sum(nil)))
			}
		}
		if !checked {
			fault(name, "it has no checksum")
		} else if differs {
			fault(name, "its checksum differs")
		}
	}
	return oddities, nil
}
