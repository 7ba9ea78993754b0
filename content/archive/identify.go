package archive

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"strings"

	"diffpress/content/ecosystem"
	"diffpress/content/pkginfo"
	"diffpress/content/tree"
)

// Identify returns the Release that ReadPair would, at less cost: it loads only the
// package's metadata, and leaves a tarball as soon as that has gone by. So it can
// succeed on an archive that is damaged further on. A folder is read in full,
// since its digest is made from its files.
func Identify(ctx context.Context, archivePath string, limits Limits) (tree.Release, error) {
	s, err := open(archivePath, limits)
	if err != nil {
		return tree.Release{}, err
	}
	defer s.close()
	if s.format == folderFormat {
		err = loadAll(ctx, []*source{s}, limits)
	} else if err = s.hash(ctx); err == nil {
		err = s.loadMetadata(ctx)
	}
	if err != nil {
		return tree.Release{}, err
	}
	return s.tree().Release, nil
}

// loadMetadata lists entries, with content only for those that may name the package.
func (s *source) loadMetadata(ctx context.Context) error {
	loader := newLoader(newStore(s.limits))
	return s.blame(s.scan(ctx, func(e *entry) error {
		if s.format == gemFormat {
			return errEnough
		}
		s.entries = append(s.entries, e)
		name := path.Clean(e.name)
		if !mayNamePackage(name) {
			return nil
		}
		if err := loader.load(ctx, e, false); err != nil {
			return err
		}
		if s.format == tarFormat && s.settlesIdentity(name, &e.content) {
			return errEnough
		}
		return nil
	}))
}

// settlesIdentity reports whether a tarball's entry is the metadata that its ecosystem's own tool packs.
func (s *source) settlesIdentity(name string, file *tree.File) bool {
	top, rest, _ := strings.Cut(name, "/")
	first := s.descriptors(top + "/")[0]
	if rest != first.Path {
		return false
	}
	pkg, version := first.Read(file)
	return pkg.Name != "" && version != "" && (name == npmWrapper+pkginfo.PackageJSON || strings.HasSuffix(top, "-"+version))
}

// release says what the tree is: from its own metadata, else from the file's name.
func (s *source) release(t *tree.Tree) tree.Release {
	release := tree.Release{File: s.name, SHA256: s.digest}
	if s.format == folderFormat {
		release.SHA256, release.Size = digestOfFiles(t)
	} else {
		release.Size = s.stored.Size()
	}

	name, version := SplitFileName(s.name)
	release.Package, release.Version = s.describe(t)
	if release.Package.Name == "" {
		release.Package = tree.Package{Ecosystem: ecosystem.OfExtension(s.extension()), Name: name}
	}
	if release.Version == "" {
		release.Version = version
	}
	release.Package.Name = release.Package.Ecosystem.Normalize(release.Package.Name)
	return release
}

// digestOfFiles stands in for an archive's digest and size where there is no archive.
func digestOfFiles(t *tree.Tree) (digest string, size int64) {
	sum := sha256.New()
	for _, file := range t.Files {
		fmt.Fprintf(sum, "%o %x %s\x00", file.Mode, file.SHA256, file.Path)
		size += file.Size
	}
	return hex.EncodeToString(sum.Sum(nil)), size
}
