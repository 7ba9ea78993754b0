package render

import "testing"

func TestWhatGetsAnEscape(t *testing.T) {
	for text, want := range map[string]int{
		"plain text\twith a tab\n": -1, "é漢字 👩‍🔬 ❤️‍🔥 می\u200cخواهم": -1,
		"0123456789\r": 10, "01234567\x7f1234567": 8, "a\x00": 1, "a\xe4b": 1, "a\u00a0b": 1, "a\u202eb": 1, "\ufeffa": 0,
		"a\u200db": 1, "a\u3164b": 1, "a\U000e0041": 1, "é\ufe00\ufe01": 5,
	} {
		got := NextInvisible(text, 0, len(text))
		if got == len(text) {
			got = -1
		}
		if got != want {
			t.Errorf("%+q: at %d, want %d", text, got, want)
		}
	}
}
