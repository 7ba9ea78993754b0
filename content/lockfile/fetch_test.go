package lockfile

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"diffpress/content/cache"
	"diffpress/content/ecosystem"
	"diffpress/content/registry"
	"diffpress/content/registry/registrytest"
)

// What a real tool wrote must be enough to download each package, and to refuse one that was replaced since.
func TestUpgradesAreFetchedAndChecked(t *testing.T) {
	for _, tool := range tools {
		t.Run(tool.name, func(t *testing.T) {
			server := registrytest.New(t)
			eco := tool.project.eco
			files := filesOf(must(txtar.ParseFile(tool.fixture())))
			movedTo(server, publish(t, server, eco), files)
			upgrades := must(diffFolders(t, files, tool.lockfile)).Upgrades
			for _, upgrade := range upgrades {
				if err := fetch(t, server, upgrade); err != nil {
					t.Error(err)
				}
			}
			if to := upgrades[0].To; len(to.Hashes) > 0 {
				server.Publish(registrytest.Release{Ecosystem: eco, Name: to.Package.Name, Version: to.Version, Files: map[string]string{"extra.txt": "1"}})
				if err := fetch(t, server, upgrades[0]); !errors.Is(err, registry.ErrLockMismatch) {
					t.Errorf("a replaced file gives %v", err)
				}
			}
		})
	}
}

// movedTo gives a fixture this server's port, and its hashes: another Go may compress to other bytes.
func movedTo(server *registrytest.Server, published string, files map[string]string) {
	var pairs []string
	now := strings.Fields(published)
	for i, then := range strings.Fields(files["published"]) {
		pairs = append(pairs, strings.TrimPrefix(then, "sha256:"), strings.TrimPrefix(now[i], "sha256:"))
	}
	for name, text := range files {
		files[name] = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).ReplaceAllString(strings.NewReplacer(pairs...).Replace(text), server.URL)
	}
}

func fetch(t *testing.T, server *registrytest.Server, upgrade Upgrade) error {
	eco := upgrade.To.Package.Ecosystem
	client := registry.New(registry.Options{Cache: cache.New(t.TempDir()), Registries: map[ecosystem.ID]string{eco: server.Address(eco)}})
	defer client.Close()
	_, artifact, err := client.Resolve(t.Context(), upgrade.From.Ref, upgrade.To.Ref)
	if err == nil {
		_, err = client.Fetch(t.Context(), artifact, nil)
	}
	return err
}
