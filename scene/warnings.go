package scene

import (
	"cmp"
	"fmt"
	"slices"

	"beamscope/configs"
	"beamscope/sim"
)

// Warnings lists what the scene asks for that its rules or its host's config do not allow,
// and what could not be read of its save. Each kind is told once, at its first use.
func (d *Document) Warnings() []configs.Warning {
	var warnings []configs.Warning
	if d.Save != nil {
		warnings = slices.Clone(d.Save.Warnings)
	}
	var aims, strays, mounts, clients uses
	for i := range d.Dishes {
		dish, line := &d.Dishes[i], d.dishLines[d.Dishes[i].ID]
		aims.note(dish.AutoAim != 0, dish.ID, line)
		strays.note(!d.canAim(dish.ID, dish.AutoAim), dish.ID, line)
		mounts.note(!d.CanBuild(*dish), dish.ID, line)
	}
	for _, event := range d.Events {
		aims.note(event.Op == sim.WriteAutoAim && event.Target != 0, event.Dish, event.Line)
		strays.note(event.Op == sim.WriteAutoAim && !d.canAim(event.Dish, event.Target), event.Dish, event.Line)
		clients.note(d.SinglePlayer && (event.Op == sim.Join || event.Op == sim.Leave), 0, event.Line)
	}

	warn := func(u uses, message string) {
		if u.dishes != nil {
			warnings = append(warnings, configs.Warning{File: cmp.Or(d.Path, "scene"), Line: u.line, Message: message})
		}
	}
	if d.AutoAimWorks() {
		warn(strays, fmt.Sprintf("auto-aim on %v names no other dish, so it does nothing; give the id of the dish to aim at", strays))
	} else {
		cause, cure := d.forbiddenBy(configs.AutoAim, "has no auto-aim")
		warn(aims, fmt.Sprintf("auto-aim on %v does nothing, as %s; write horizontal and vertical instead, or %s", aims, cause, cure))
	}
	cause, cure := d.forbiddenBy(configs.NonFloorPlacement, "builds on floors only")
	warn(mounts, fmt.Sprintf("%v could not be built off the floor, as %s; change the mount, or %s", mounts, cause, cure))
	warn(clients, "a single-player game has no client to join or leave; remove the event, or single_player")
	return warnings
}

// forbiddenBy tells why one of the mod's features is absent, and how to get it.
func (d *Document) forbiddenBy(key configs.Key, unmodded string) (cause, cure string) {
	if d.Rules == sim.Vanilla {
		return "the unmodded game " + unmodded, `use the rules "mod"`
	}
	return key.String() + " is false in the config", "set that to true"
}

func (d *Document) canAim(dish, target sim.ID) bool {
	_, isDish := d.index(target)
	_, isLandmark := slices.BinarySearchFunc(d.Landmarks, target, func(l sim.Landmark, id sim.ID) int { return cmp.Compare(l.ID, id) })
	return target == 0 || target != dish && (isDish || isLandmark)
}

// uses gathers the dishes that one warning is about.
type uses struct {
	dishes map[sim.ID]bool
	first  sim.ID
	line   int
}

func (u *uses) note(applies bool, dish sim.ID, line int) {
	if !applies {
		return
	}
	if u.dishes == nil {
		*u = uses{map[sim.ID]bool{}, dish, line}
	}
	u.dishes[dish] = true
}

func (u uses) String() string {
	if len(u.dishes) > 1 {
		return fmt.Sprintf("dish %d and %d more", u.first, len(u.dishes)-1)
	}
	return fmt.Sprintf("dish %d", u.first)
}
