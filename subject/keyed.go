package subject

import (
	"context"
	"slices"

	"github.com/yunzi3d/yunzi/scene"
)

// keyed follows keyframes by opening its subject anew whenever a number has changed.
type keyed struct {
	values  Values
	names   []string // of the numbers that change
	open    func(context.Context, Values) (Subject, error)
	current Subject
	time    float64 // for which current was opened
	seconds float64 // to which it is stretched
}

func openKeyed(ctx context.Context, d *Definition, v Values, open func(context.Context, Values) (Subject, error)) (Subject, error) {
	k := &keyed{values: v, open: open}
	for _, p := range d.Params {
		if !p.Keyed && v.Keys(p.Name) != nil {
			k.names = append(k.names, p.Name)
		}
	}
	var err error
	if k.current, err = open(ctx, v); err != nil || k.names == nil {
		return k.current, err
	}
	return k, nil
}

func (k *keyed) seek(ctx context.Context, t float64) error {
	then, now := k.values.At(k.time), k.values.At(t)
	if !slices.ContainsFunc(k.names, func(name string) bool { return then.Vector(name) != now.Vector(name) }) {
		return nil
	}
	s, err := k.open(ctx, now)
	if err == nil {
		k.current, k.time = s, t
		k.Stretch(k.seconds)
	}
	return err
}

func (k *keyed) Stretch(seconds float64) {
	k.seconds = seconds
	if s, ok := As[Stretchable](k.current); ok {
		s.Stretch(seconds)
	}
}

func (k *keyed) Unwrap() Subject { return k.current }

func (k *keyed) Scene(ctx context.Context, t float64) (*scene.Scene, error) {
	if err := k.seek(ctx, t); err != nil {
		return nil, err
	}
	return k.current.Scene(ctx, t)
}

func (k *keyed) Solid(ctx context.Context, t float64) (*scene.Scene, error) {
	if err := k.seek(ctx, t); err != nil {
		return nil, err
	}
	return SolidOf(ctx, k.current, t)
}

func (k *keyed) Duration() float64 {
	duration, _ := Timing(k.current)
	return max(duration, k.values.LastKey())
}

func (k *keyed) Moment() float64 {
	_, moment := Timing(k.current)
	return moment
}
