package layers

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// outline writes nested layers from the bottom up, such as "a F(b c)".
func outline(nodes []Node) string {
	var words []string
	for _, node := range nodes {
		if node.Folder {
			words = append(words, node.Name+"("+outline(node.Contents)+")")
		} else {
			words = append(words, node.Name)
		}
	}
	return strings.Join(words, " ")
}

func indexOf(list []Layer, name string) int {
	return slices.IndexFunc(list, func(l Layer) bool { return l.Name == name })
}

func allOpen(Layer) bool { return false }

func TestALayerWalksThroughOpenFoldersAndOverClosedOnes(t *testing.T) {
	list := slices.Concat([]Layer{New("x", nil)}, InFolder(NewFolder("F"), []Layer{New("a", nil)}), []Layer{New("b", nil)})
	for _, want := range []string{"F(x a) b", "F(a x) b", "F(a) x b", "F(a) b x"} {
		Move(list, indexOf(list, "x"), true, allOpen)
		if got := outline(Shown(list)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	for range 2 {
		Move(list, indexOf(list, "x"), false, func(Layer) bool { return true })
	}
	if got := outline(Shown(list)); got != "x F(a) b" {
		t.Errorf("got %s", got)
	}
}

func TestASoloShowsALayerWithItsFoldersOrAFolderWhole(t *testing.T) {
	list := append([]Layer{New("base", nil)}, InFolder(NewFolder("F"), []Layer{New("a", nil), New("b", nil)})...)
	for name, want := range map[string]string{"a": "F(a)", "F": "F(a b)", "base": "base"} {
		soloed := Clone(list)
		soloed[indexOf(soloed, name)].Solo = true
		if got := outline(Shown(soloed)); got != want {
			t.Errorf("a solo of %s shows %s", name, got)
		}
	}
}

func TestEditsKeepFoldersWholeAndAMoveCanBeTakenBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := []Layer{New("base", nil)}
		for step := range rapid.IntRange(1, 30).Draw(t, "steps") {
			name := fmt.Sprint("n", step)
			i := rapid.IntRange(0, len(list)-1).Draw(t, "layer")
			up := rapid.Bool().Draw(t, "up")
			switch rapid.IntRange(0, 3).Draw(t, "edit") {
			case 0:
				list = Insert(list, i+1, list[i].Depth, []Layer{New(name, nil)})
			case 1:
				list = Group(list, i, name)
			default:
				if !CanMove(list, i, up) {
					continue
				}
				before := outline(Shown(list))
				moved := list[i].Name
				Move(list, i, up, allOpen)
				back := Clone(list)
				Move(back, indexOf(back, moved), !up, allOpen)
				if got := outline(Shown(back)); got != before || outline(Shown(list)) == before {
					t.Fatalf("moving %s in %s gave %s, and back %s", moved, before, outline(Shown(list)), got)
				}
			}
			tidied := Clone(list)
			Tidy(tidied)
			if !slices.EqualFunc(list, tidied, func(a, b Layer) bool { return a.Depth == b.Depth }) {
				t.Fatalf("a layer lies in no folder: %v", list)
			}
		}
	})
}
