// Diffpress turns a manifest of package versions into a static site of diff reports.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"
)

// The collector runs once the heap has grown by gcPercent of what is live, the ballast included.
// So a small pair is done before the first collection, and a large one stays close to what it
// needs. The ballast is never touched, and takes no memory.
const (
	gcPercent    = 40
	ballastBytes = 160 << 20
)

func main() {
	var ballast []byte
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(gcPercent)
		ballast = make([]byte, ballastBytes)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the pairs in hand
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
