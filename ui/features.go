package ui

import (
	"patina/ui/baking"
	"patina/ui/browser"
	"patina/ui/channels"
	"patina/ui/commands"
	"patina/ui/conditions"
	"patina/ui/decay"
	"patina/ui/exporting"
	"patina/ui/files"
	"patina/ui/findings"
	"patina/ui/importing"
	"patina/ui/inspector"
	"patina/ui/layering"
	"patina/ui/looks"
	"patina/ui/painting"
	"patina/ui/parts"
	"patina/ui/photograph"
	"patina/ui/quake"
	"patina/ui/shell"
	"patina/ui/shipped"
	"patina/ui/staging"
	"patina/ui/views"
)

// Features is all that the window holds. The order is that of tabs and tools.
var Features = []shell.Feature{
	files.Install,
	importing.Install,
	photograph.Install,
	exporting.Install,
	baking.Install,
	channels.Install,
	inspector.Install,
	decay.Install,
	layering.Install,
	painting.Install,
	browser.Install,
	parts.Install,
	commands.Install,
	staging.Install,
	looks.Install,
	conditions.Install,
	views.Install,
	findings.Install,
	shipped.Install,
	quake.Install,
}
