// Patina is a tool for authoring game materials that decay.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"patina/ui"
	"patina/ui/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ui.Main(func() int {
		window := func(source string) error { return ui.Run(ctx, source) }
		return cli.Run(ctx, os.Args[1:], &cli.Terminal{Out: os.Stdout, Err: os.Stderr, Window: window, Log: ui.StartLog()})
	})
}
