package ui

import (
	"patina/ui/channels"
	"patina/ui/commands"
	"patina/ui/conditions"
	"patina/ui/files"
	"patina/ui/inspector"
	"patina/ui/parts"
	"patina/ui/shell"
	"patina/ui/staging"
	"patina/ui/views"
)

// Features is all that the window holds. The order is that of tabs, tools and scene hooks.
var Features = []shell.Feature{
	files.Install,
	channels.Install,
	parts.Install,
	commands.Install,
	inspector.Install,
	staging.Install,
	conditions.Install,
	views.Install,
}
