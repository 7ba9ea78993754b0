package main

import (
	"strings"
	"testing"
)

func TestTerminalGetsNoControlBytes(t *testing.T) {
	var out strings.Builder
	if err := writeVisible(&out, "+\tred \x1b[31m\r\n-\u202eplain\n"); err != nil {
		t.Fatal(err)
	}
	got := out.String()
	if strings.ContainsAny(got, "\x1b\r\u202e") || !strings.HasPrefix(got, "+\tred ") || strings.Count(got, "\n") != 2 {
		t.Errorf("got %q", got)
	}
}
