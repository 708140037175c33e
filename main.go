// Patina is a tool for authoring game materials that decay.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"patina/ui/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := cli.Run(ctx, os.Args[1:], &cli.Terminal{Out: os.Stdout, Err: os.Stderr})
	stop()
	os.Exit(status)
}
