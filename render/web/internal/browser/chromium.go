package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Chromium runs that browser until the test ends, or skips the test if there is none.
func Chromium(t testing.TB) *Browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root otherwise
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(func() { cancel(); release() })
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &Browser{open: func(w watcher) (driver, error) { return openChromiumTab(ctx, w) }}
}

type chromiumTab struct {
	ctx  context.Context
	stop func()
}

func openChromiumTab(browser context.Context, w watcher) (driver, error) {
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, testTimeout)
	err := chromedp.Do(ctx)
	messages := chromedp.Console(ctx)
	requests := chromedp.Events(ctx, network.RequestWillBeSent)
	var watchers sync.WaitGroup
	watchers.Go(func() {
		for message, err := range messages {
			if err == nil && message.Type != chromedp.ConsoleLog {
				w.logged(fmt.Sprint(message))
			}
		}
	})
	watchers.Go(func() {
		for event, err := range requests {
			if err == nil {
				w.requested(event.Request.URL)
			}
		}
	})
	return chromiumTab{ctx, func() { closeTab(); cancel(); watchers.Wait() }}, err
}

func (c chromiumTab) close() { c.stop() }

func (c chromiumTab) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}

func (c chromiumTab) reload() error { return chromedp.Do(c.ctx, chromedp.Reload()) }

func (c chromiumTab) back() error { return chromedp.Do(c.ctx, chromedp.NavigateBack()) }

func (c chromiumTab) evaluate(expression string) ([]byte, error) {
	value, err := chromedp.Run(c.ctx, chromedp.Evaluate[any](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

func (c chromiumTab) drag(from, to Point) error {
	return chromedp.Do(c.ctx,
		chromedp.MouseEvent("mousePressed", from[0], from[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", to[0], to[1], chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", to[0], to[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (c chromiumTab) press(key rune) error {
	// As from a real keyboard, the text comes with the key going down, so that a page can prevent it.
	events := kb.Encode(key)
	down := *events[0]
	up := *events[len(events)-1]
	down.Text = events[1].Text
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, down)
	if err == nil {
		_, err = chromedp.Call(c.ctx, input.DispatchKeyEvent, up)
	}
	return err
}

func (c chromiumTab) resize(width, height int64) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(width, height))
}

func (c chromiumTab) emulate(medium, scheme string) error {
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: medium, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	return err
}

func (c chromiumTab) disableScripts() error {
	_, err := chromedp.Call(c.ctx, emulation.SetScriptExecutionDisabled,
		emulation.SetScriptExecutionDisabledParams{Value: true})
	return err
}
