package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is how long Wait gives a page, on a machine that may be busy.
const patience = 20 * time.Second

// A Tab shows the pages of one site. Its methods end the test when they fail.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	site string
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Do runs chromedp actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.check(chromedp.Do(tab.ctx, actions...))
}

// Open loads the page at path, from the site's root.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(tab.site + path))
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	tab.check(err)
	return value
}

// Wait returns once a JavaScript expression is truthy.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	for start := time.Now(); !Eval[bool](tab, "Boolean("+expression+")"); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			tab.t.Fatalf("never true: %s", expression)
		}
	}
}

// Click waits for the first element that selector matches, and clicks its middle with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf(`(e => {
		if (!e) return false;
		const middle = () => { const box = e.getClientRects()[0]; return box ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1] };
		const reachable = () => e.contains(document.elementFromPoint(...(window.clickAt = middle())));
		return reachable() || (e.scrollIntoView({block: "center"}), false);
	})(document.querySelector(%q))`, selector))
	at := Eval[[2]float64](tab, "clickAt")
	tab.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// Press types keys into whatever has the focus.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	for _, key := range keys {
		// As from a real keyboard, the text comes with the key going down, so that a page can prevent it.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(tab.ctx, input.DispatchKeyEvent, event)
			tab.check(err)
		}
	}
}

// Resize sets the size of the viewport.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height))
}

// Emulate sets the medium ("screen" or "print") and the system's colour scheme ("light" or "dark").
func (tab *Tab) Emulate(medium, scheme string) {
	tab.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: medium, Features: features})
	tab.check(err)
}

// DisableScripts turns off the scripts of the pages opened from now on. Eval still works, without promises.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	tab.check(err)
}

// CheckAccessibility fails the test for each violation that axe-core finds on the page as it is now.
func (tab *Tab) CheckAccessibility() {
	tab.t.Helper()
	path, err := exec.LookPath("axe.min.js")
	if err != nil {
		tab.t.Skip("needs axe-core's axe.min.js on PATH")
	}
	source, err := os.ReadFile(path)
	tab.check(err)
	if !Eval[bool](tab, `"axe" in window`) {
		Eval[bool](tab, string(source)+";true")
	}
	// Without preload: false, axe fetches the style sheets, which the page's policy forbids.
	for _, violation := range Eval[[]string](tab, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) =>
		violations.map(v => v.id + ": " + v.nodes[0].html.slice(0, 200) + "\n" + v.nodes[0].failureSummary))`) {
		tab.t.Error(violation)
	}
}

// CheckNoSidewaysScroll fails the test if the page is wider than the viewport.
func (tab *Tab) CheckNoSidewaysScroll() {
	tab.t.Helper()
	if extra := Eval[int](tab, "document.documentElement.scrollWidth - document.documentElement.clientWidth"); extra > 0 {
		tab.t.Errorf("the page scrolls sideways by %d px", extra)
	}
}
