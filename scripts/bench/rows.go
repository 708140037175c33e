//go:build linux

package main

import (
	"log"
	"path/filepath"

	"gioui.org/f32"

	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/viewport"
)

// row is a feature, as a command and as what a user does in the window. Either may be missing.
type row struct {
	name    string
	command string
	// opened is the input that the window shows first, and prepare is what is done to it off the clock.
	opened       string
	prepare, act func(*window)
}

const theProject = " $IN/" + projectFile

func rows() []row {
	all := []row{
		{name: "start", command: "--version", act: firstPicture},
		{name: "open", command: "info" + theProject, act: func(w *window) { w.open(projectFile) }},
		importing("glb", glbFile),
		importing("obj", objFile),
		importing("dae", daeFile),
		importing("stl", stlFile),
		importing("fbx", fbxFile),
		importing("actor", actorFile),
		importing("mdl", mdlFile),
		importing("maps", mapsFolder),
		importing("stack", stackFolder),
		{name: "import sky", command: "new cube --resolution 16 --set sky=$IN/" + skyFile + " -o $OUT/new.patina"},
		{
			name: "bake", command: "bake" + theProject + " --size $SIDE --samples 8 -o $OUT/ao.png",
			opened: projectFile, prepare: chooseSamples, act: bakeOcclusion,
		},
		{
			name: "weather", command: "bake" + theProject + " --map weather --size $SIDE -o $OUT/weather.png",
			opened: projectFile, act: func(w *window) { editing(w, func() { w.run("Climate: tropical") }) },
		},
		{name: "slider", opened: projectFile, act: slide},
		{
			name: "composite", command: "check" + theProject + " --material red-brick",
			opened: projectFile, prepare: findBrick, act: applyBrick,
		},
		{name: "paint", opened: projectFile, prepare: doing("B"), act: paint},
		{name: "undo", opened: projectFile, prepare: painted, act: doing("Ctrl+Z")},
		{name: "as shipped", opened: projectFile, act: showShipped},
		{name: "save", command: "new" + theProject + " -o $OUT/new.patina", opened: projectFile, prepare: painted, act: save},
		{name: "render", command: "render" + theProject + " --samples 1 -o $OUT/picture.png"},
		{name: "convert", command: "convert $IN/" + colourFile + " -o $OUT/colour.dds"},
	}
	for _, target := range targets.All() {
		all = append(all, exporting(target))
	}
	return append(all,
		importing("parts", townFile),
		row{name: "slider, parts", opened: townProject, act: slide},
		row{name: "dds, parts", command: "export $IN/" + townProject + " -o $OUT/files"},
		row{name: "gltf, parts", command: "export $IN/" + townProject + " -o $OUT/files --target gltf"},
		row{name: "open layers", command: "check $IN/" + layersProject, act: func(w *window) { w.open(layersProject) }},
		row{name: "slider, layers", opened: layersProject, act: slide},
		row{name: "dds, projects", command: "export $BATCH -o $OUT/files"},
	)
}

func doing(action string) func(*window) { return func(w *window) { w.run(action) } }

// firstPicture leaves out only the window system, which BenchmarkRealWindow in ui includes.
func firstPicture(w *window) {
	w.shell.View.Renderer = viewport.Start(w.shell.View.Deliver)
	w.shell.Files.Open(w.input(projectFile))
	w.until(func() bool { return w.shell.View.Picture().Image != nil })
}

// importing includes the occlusion that is baked for a model with none.
func importing(kind, input string) row {
	return row{name: "import " + kind, command: "new $IN/" + input + " -o $OUT/new.patina", act: func(w *window) { w.open(input) }}
}

func exporting(target export.Target) row {
	source := projectFile
	if target.Name == "quake" {
		source = mdlFile
	}
	return row{
		name: "export " + target.Name, command: "export $IN/" + source + " -o $OUT/files --target " + target.Name, opened: source,
		prepare: func(w *window) {
			w.run("Export as…")
			w.Click(target.Label)
		},
		act: func(w *window) {
			w.picked = filepath.Join(w.out, "files")
			w.Click("Export to…")
		},
	}
}

func chooseSamples(w *window) {
	w.run("Bake…")
	w.Enter("Samples value", "8")
}

func bakeOcclusion(w *window) { editing(w, func() { w.Click("Bake") }) }

func slide(w *window) { editing(w, func() { drag(w, "Smoothness") }) }

func paint(w *window) { editing(w, func() { drag(w, "viewport") }) }

func painted(w *window) {
	w.run("B")
	paint(w)
}

func findBrick(w *window) {
	w.run("Find a library material")
	w.Enter("Search the library", "red brick")
}

func applyBrick(w *window) { editing(w, func() { w.Click("Red brick") }) }

func showShipped(w *window) {
	w.run("As shipped")
	w.until(func() bool { return w.shell.View.Shown.Shipped().Result != nil })
}

func save(w *window) {
	w.picked = filepath.Join(w.out, projectFile)
	w.run("Save as…")
}

// drag crosses the middle of a control in twenty moves.
func drag(w *window, control string) {
	var path []f32.Point
	for i := range 21 {
		path = append(path, w.Point(control, 0.4+0.01*float32(i), 0.5))
	}
	w.Drag(path...)
}

// editing makes sure that what was timed did something.
func editing(w *window, edit func()) {
	before := w.shell.Document()
	edit()
	w.settle()
	if w.shell.Document() == before {
		log.Fatal("nothing changed")
	}
}
