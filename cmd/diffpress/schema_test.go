package main

import (
	"bytes"
	"os"
	"testing"

	"diffpress/content/manifest"
	"diffpress/diff/signal"
)

// Only here do the manifest's keys and the signals' ids meet.
func TestPublishedSchemaListsEverySignal(t *testing.T) {
	published, err := os.ReadFile("../../docs/" + manifest.SchemaFile)
	if err != nil || !bytes.Equal(published, manifest.Schema(signal.IDs)) {
		t.Errorf("docs/%s is not the one that init writes (%v)", manifest.SchemaFile, err)
	}
}
