package assimp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"

	"patina/assets"
)

// x3dNode is any element of an X3D file.
type x3dNode struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []*x3dNode `xml:",any"`
}

func (n *x3dNode) attribute(name string) string {
	if i := slices.IndexFunc(n.Attributes, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return n.Attributes[i].Value
	}
	return ""
}

// Nodes may use each other, so a small file can describe an endless scene.
const (
	maxX3DDepth = 256
	maxX3DBytes = 512 << 20
)

// x3dWriter spells a scene out.
type x3dWriter struct {
	bytes.Buffer
	defined map[string]*x3dNode
}

// plainX3D rewrites a file in the part of X3D that assimp reads whole. Without a
// word, it drops a group that is used again, and all under a kind of group that it does not know.
func plainX3D(file []byte) ([]byte, error) {
	root := new(x3dNode)
	if err := assets.ParseXML(file, root); err != nil {
		return nil, fmt.Errorf("it is not X3D: %w", err)
	}
	w := x3dWriter{defined: map[string]*x3dNode{}}
	err := w.write(root, 0)
	return w.Bytes(), err
}

func (w *x3dWriter) write(n *x3dNode, depth int) error {
	if depth > maxX3DDepth || w.Len() > maxX3DBytes {
		return errors.New("its nodes nest without end")
	}
	if name := n.attribute("USE"); name != "" {
		n = w.defined[name]
		if n == nil {
			return fmt.Errorf("it uses a node %q that it has not defined", name)
		}
	}
	w.defined[n.attribute("DEF")] = n
	kind := n.XMLName.Local
	attributes := n.Attributes
	children := n.Children
	switch kind {
	case "Inline", "ProtoInstance":
		return fmt.Errorf("part of its scene is in an <%s>, which Patina cannot follow; export it as glTF", kind)
	case "LOD":
		kind = "Group"
		attributes = nil
		children = children[:min(1, len(children))] // the finest
	case "Anchor", "Billboard", "Collision", "CADLayer", "CADAssembly", "CADFace":
		kind = "Group"
		attributes = nil
	case "CADPart":
		kind = "Transform"
	}
	w.WriteString("<" + kind)
	for _, a := range attributes {
		if a.Name.Space == "" {
			w.WriteString(" " + a.Name.Local + `="`)
			_ = xml.EscapeText(w, []byte(a.Value)) // writing to memory cannot fail
			w.WriteString(`"`)
		}
	}
	w.WriteString(">")
	for _, child := range children {
		if err := w.write(child, depth+1); err != nil {
			return err
		}
	}
	w.WriteString("</" + kind + ">\n")
	return nil
}
