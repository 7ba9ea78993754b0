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

	"diffpress/cmd/internal/heap"
)

func main() {
	log.SetOutput(io.Discard) // net/http logs what a server sends unasked, which may repeat a token
	heap.Tune(debug.SetGCPercent)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait for the pairs in hand
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
