package example

import (
	"bytes"
	"strings"
	"testing"
)

func TestWorkflowNamesTheAction(t *testing.T) {
	for action, want := range map[string]string{
		"":                      "uses: OWNER/REPO@main\n",
		"acme/diffpress":        "uses: acme/diffpress@main\n",
		"acme/diffpress@v1.2.0": "uses: acme/diffpress@v1.2.0\n",
	} {
		for _, name := range Workflows {
			text, err := Workflow(name, action)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Contains(text, []byte(want)) || action != "" && bytes.Contains(text, []byte(Placeholder)) {
				t.Errorf("%s with the action %q lacks %q, or keeps the placeholder:\n%s", name, action, want, text)
			}
		}
	}
}

func TestWorkflowRefusesWhatIsNoAction(t *testing.T) {
	for _, action := range []string{"diffpress", "acme/diffpress@", "https://example.com/acme/diffpress", "a/b\nrun: c", "a/b #c"} {
		if _, err := Workflow("pages", action); err == nil {
			t.Errorf("accepted %q", action)
		}
	}
	if _, err := Workflow("page", ""); err == nil || !strings.Contains(err.Error(), "pull-request") {
		t.Errorf("an unknown workflow gives %v; want the names that there are", err)
	}
}
