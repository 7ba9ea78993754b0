// Diffpress turns a manifest of package versions into a static site of diff reports.
package main

import (
	"context"
	"io"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
)

func main() {
	log.SetOutput(io.Discard) // net/http logs what a server sends unasked, which may repeat a token
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the pairs in hand
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// tuneCollector keeps the heap within one and a half times what is live, unless the user has tuned the
// collector. Go's default of twice saves little time, and a large pair has hundreds of megabytes live.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(50)
	}
}
