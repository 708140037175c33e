package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"patina/materials"
	"patina/materials/library"
	"patina/stack"
	"patina/stack/safefile"
	"patina/textures/userfile"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

func (br *browser) askToSave() {
	doc := br.Document()
	index := br.Selection.Sheets[materials.MaterialUV]
	name := doc.Materials[index].Name
	category := ""
	tags := ""
	if origin := library.Builtin(name); origin != nil {
		name = "My " + strings.ToLower(name)
		category = origin.Category
		tags = strings.Join(origin.Tags, " ")
	}
	folder := library.ChosenFolder()
	first := true
	withObject := true
	hasObject := doc.ForLibrary(index, name, category).Object != nil
	br.ShowDialog(shell.Dialog{Title: "Save to the library", Width: 440, Height: 290, Draw: func(body kit.Box) (done bool) {
		footer := body.Footer()
		entered := false
		body.Form("material", func(f *kit.Form) {
			f.Labelled("Name", "").Field(kit.Field{Name: "Name", Live: true, Entered: &entered, Focus: first}, &name)
			categoryField := kit.Field{Name: "Material's category", Hint: library.OwnCategory, Live: true, Entered: &entered}
			f.Labelled("Category", "").Field(categoryField, &category)
			f.Labelled("Tags", "More words to find it by.").Field(kit.Field{Name: "Tags", Live: true, Entered: &entered}, &tags)
			if hasObject {
				const tip = "Heat tint and glow need them. Those that are painted or pictures fit only this model, and stay here."
				f.Labelled("Object", "").Checkbox("With its Ageing and Emission", tip, &withObject)
			}
			f.Paragraph(kit.Caption, fmt.Sprintf("All of its layers, pictures and paint go into one file in %s.", folder))
		})
		first = false
		named := library.Key(name) != ""
		done = footer.Answer(kit.Button{Label: "Save", Primary: true, Disabled: !named}) || entered && named
		if done {
			m := doc.ForLibrary(index, strings.TrimSpace(name), cmp.Or(strings.TrimSpace(category), library.OwnCategory))
			m.Tags = strings.Fields(strings.ReplaceAll(tags, ",", " "))
			if !withObject {
				m.Object = nil
			}
			br.saveUnlessTaken(m, folder)
		}
		return footer.Answer(kit.Button{Label: "Cancel"}) || done
	}})
}

// saveUnlessTaken looks at the folder as it is now, since a teammate may just have used the name.
func (br *browser) saveUnlessTaken(m *library.Material, folder library.Folder) {
	br.Jobs.StartWriting("Saving "+m.Name, func(context.Context, stack.Progress) (func(), error) {
		if folder == "" {
			return nil, fmt.Errorf("there is no library folder: choose one, or set %s", library.FolderVariable)
		}
		path := folder.File(m.Name)
		if twin, err := folder.Find(m.Name); err == nil && library.Key(twin.Name) == library.Key(m.Name) {
			path = cmp.Or(twin.Path, path)
		}
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return func() { br.save(m, path) }, nil
		} else if err != nil {
			return nil, userfile.Explain(path, err)
		}
		return func() {
			br.Ask("Replace "+m.Name+"?", path+" is already in the library. Replacing it changes it for everyone who shares the folder.",
				shell.Answer{Label: "Keep it"}, shell.Answer{Label: "Replace", Run: func() { br.save(m, path) }})
		}, nil
	})
}

func (br *browser) save(m *library.Material, path string) {
	br.Jobs.StartWriting("Saving "+m.Name, func(context.Context, stack.Progress) (func(), error) {
		data, err := m.Encode()
		if err != nil {
			return nil, err
		}
		return func() {
			br.Messages.Success("Saved " + path)
			br.search = ""
			br.category = library.OwnCategory
			br.read()
		}, safefile.Write(path, safefile.Bytes(data))
	})
}

func (br *browser) chooseFolder() {
	if os.Getenv(library.FolderVariable) != "" {
		br.Messages.Warn(fmt.Sprintf("%s sets the library folder to %s. Unset it to choose another here.",
			library.FolderVariable, library.ChosenFolder()))
		return
	}
	request := editor.Request{Want: editor.Folder, Title: "Choose the folder of your own or your team's materials"}
	br.Files.Choose(request, func(path string) {
		file, err := library.ChoiceFile()
		if err == nil {
			err = safefile.Write(file, safefile.Bytes([]byte(path+"\n")))
		}
		br.Messages.Error(err)
		br.read()
	})
}
