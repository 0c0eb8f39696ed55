// Package sim plays Stationeers' microwave dishes and the mod PowerTransmitterPlus
// frame by frame. It has no files, clock or graphics. Space is the game's:
// left-handed, +Y up, in metres.
package sim

import (
	"beamscope/configs"

	"github.com/go-gl/mathgl/mgl64"
)

// ID is a thing's ReferenceId. 0 means none.
type ID int64

// Kind tells what a dish is.
type Kind uint8

// The things that have a servo.
const (
	Transmitter Kind = iota
	Receiver
	Solar
)

// Rules selects the mod's behaviour or the unmodded game's.
type Rules uint8

// The two sets of rules.
const (
	Mod Rules = iota
	Vanilla
)

// Pose is a servo position as the game's ratios: H is a turn, V runs from 0 (at the mount) to 1.
type Pose struct{ H, V float64 }

// Placement is where a dish is built.
type Placement struct {
	Root     mgl64.Vec3
	Rotation mgl64.Quat // unit; takes +Y to the mount's normal, for solar panels too
}

// Rig holds the dish's offsets, which are known only roughly and so can be overridden.
type Rig struct {
	PivotHeightMetres  float64    // the head's pivot above the root
	OriginInHead       mgl64.Vec3 // ray origin: right, up, forward from the pivot
	TargetInHead       mgl64.Vec3 // a receiver's DishTarget, likewise
	TargetRadiusMetres float64
}

// Box is an axis-aligned obstacle.
type Box struct{ Min, Max mgl64.Vec3 }

// DishSpec is a dish or solar panel as a world loads it.
type DishSpec struct {
	ID   ID
	Name string
	Kind Kind
	Placement
	Pose        Pose
	On          bool
	Built       bool
	Cabled      bool
	Broken      bool
	Shorted     bool
	Fixed       bool // a solar panel with no servo
	SupplyWatts float32
	LoadWatts   float32
	AutoAim     ID
}

// Setup is everything that a run starts from.
type Setup struct {
	Rules        Rules
	Rig          Rig
	FPS          float64
	ClientFPS    float64
	SinglePlayer bool
	Host         configs.Settings
	Client       configs.Settings // the client's own file
	Dishes       []DishSpec       // in order of id
	Obstacles    []Box
}
