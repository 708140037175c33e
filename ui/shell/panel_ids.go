package shell

// PanelID names a panel for code, whatever its title is. Preferences store
// these values, so they must not change.
type PanelID string

// The panels.
const (
	TexturesPanel  PanelID = "Textures"
	LayersPanel    PanelID = "Layers"
	LibraryPanel   PanelID = "Library"
	PartsPanel     PanelID = "Parts"
	HistoryPanel   PanelID = "History"
	FindingsPanel  PanelID = "Findings"
	SurfacePanel   PanelID = "Surface"
	DecayPanel     PanelID = "Decay"
	LayerPanel     PanelID = "Layer"
	BrushPanel     PanelID = "Brush"
	ScenePanel     PanelID = "Scene"
	LookPanel      PanelID = "Look"
	ShippedPanel   PanelID = "Shipped"
	QuakePanel     PanelID = "Quake"
	ConditionPanel PanelID = "Condition"
)
