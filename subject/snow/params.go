package snow

import (
	"math"

	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/weather"
)

type slider = subject.Slider

var params = []subject.Param{
	{Name: "on", Kind: subject.Inner, Choices: []string{"none"}, Default: "teapot", Help: "what the weather falls on"},
	{Name: "height", Kind: subject.Length, Min: 1e-4, Max: 1e4, Slider: slider{Min: 0.05, Max: 10, Log: true}, Help: "rescale the subject to this height"},
	{Name: "area", Kind: subject.Length, Min: 1e-3, Max: 1e6, Slider: slider{Min: 0.3, Max: 30, Log: true}, Help: "side of the square ground; by default it suits the subject"},

	{Name: "preset", Kind: subject.Choice, Choices: presetNames, Default: "snow", Help: "a kind of weather, which the other parameters change"},
	{Name: "forecast", Kind: subject.FileName, Help: "an hourly Open-Meteo file, CSV or JSON, in place of the preset"},
	{Name: "hours", Unit: "h", Max: weather.MaxHours, Slider: slider{Min: 0.05, Max: 24, Log: true}, Help: "how long it falls; by default a whole forecast, or long enough to suit the subject"},
	{Name: "rate", Unit: "mm/h", Max: 500, Keyed: true, Slider: slider{Max: 12}, Help: "snow and rain, as water; by default 2"},
	{Name: "temperature", Unit: "°C", Min: -90, Max: 60, Keyed: true, Slider: slider{Min: -20, Max: 15}, Help: "all snow at 0 and all rain at 2; by default -4"},
	{Name: "wind", Unit: "m/s", Max: 100, Keyed: true, Slider: slider{Max: 25}, Help: "mean speed, 10 m above the ground; by default 0.3"},
	{Name: "from", Kind: subject.Angle, Choices: compass, Min: -720, Max: 720, Keyed: true, Slider: slider{Max: 360}, Help: "where the wind blows from: north (0) is -Z and east (90) is +X; by default west"},
	{Name: "gusts", Max: 2, Keyed: true, Help: "how far gusts exceed the mean wind, as a share of it; by default 0.6"},
	{Name: "hail", Unit: "mm/h", Max: 500, Keyed: true, Slider: slider{Max: 40}, Help: "hail, as water, besides the rate"},
	{Name: "lightning", Max: 120, Keyed: true, Slider: slider{Max: 60}, Help: "flashes in a minute of film"},
	{Name: "cloud", Max: 1, Keyed: true, Help: "share of the sky that is covered; by default 0.8"},
	{Name: "night", Max: 1, Keyed: true, Help: "from day (0) through dusk to night (1)"},
	{Name: "visibility", Kind: subject.Length, Max: 1e6, Keyed: true, Slider: slider{Max: 2000}, Help: "how far one can see in fog; 0 leaves it to the snow and rain"},

	{Name: "flakes", Kind: subject.Integer, Max: math.Inf(1), Slider: slider{Min: 1000, Max: 500000, Log: true}, Help: "particles drawn; by default it suits the rate, and it never changes the mean depth"},
	{Name: "flake", Kind: subject.Picture, Choices: []string{"crystal", "square"}, Default: "crystal", Help: "the shape of a flake"},
	{Name: "deposit", Kind: subject.Choice, Choices: []string{"rate", "flakes"}, Default: "rate", Help: "lay snow evenly, or flake by flake, which leaves it lumpy"},
	{Name: "repose", Kind: subject.Angle, Default: "50", Min: 10, Max: 80, Help: "the steepest slope that holds snow: 50 when fluffy, 40 when coarse"},
	{Name: "cells", Kind: subject.Integer, Min: 8, Max: weather.MaxCells, Slider: slider{Min: 32, Max: 400, Log: true}, Help: "of the snow's grid, across the subject; by default 100, and more for small parts"},

	{Name: "fog", Kind: subject.Bool, Default: "true", Help: "let distant things fade"},
	{Name: "trees", Kind: subject.Bool, Default: "true", Help: "show woods along the horizon"},
	{Name: "ground", Kind: subject.Paint, Help: "the ground's colour or picture; by default paving"},
	{Name: "backdrop", Kind: subject.Picture, Help: "a picture in place of the sky, which the ground fades into"},
	{Name: "only", Kind: subject.Choice, Choices: []string{"all", "snow"}, Default: "all", Help: "snow leaves out the subject and the ground"},
	{Name: "colour", Kind: subject.Colour, Help: "of what the weather falls on"},
	{Name: "texture", Kind: subject.Picture, Help: "of what the weather falls on"},
	{Name: "roughness", Max: 1, Help: "of what the weather falls on, from polished to matt"},
	{Name: "metallic", Max: 1, Help: "of what the weather falls on, from paint or stone to metal"},
	{Name: "seed", Kind: subject.Integer, Default: "1", Max: 1<<32 - 1, Slider: slider{Max: 100}, Help: "fixes the flakes, gusts, lumps and lightning"},
}

// compass names the directions, clockwise from north.
var compass = []string{"n", "ne", "e", "se", "s", "sw", "w", "nw", "north", "east", "south", "west"}

var bearings = map[string]float64{
	"n": 0, "ne": 45, "e": 90, "se": 135, "s": 180, "sw": 225, "w": 270, "nw": 315,
	"north": 0, "east": 90, "south": 180, "west": 270,
}

var presetNames = []string{"snow", "flurry", "blizzard", "sleet", "rain", "hail", "thunderstorm", "fog"}

// presets give all their precipitation as Snow. The temperature splits it.
var presets = map[string]weather.Conditions{
	"snow":         {Snow: 2, Temperature: -4, Wind: 0.3, From: 270, Gusts: 0.6, Cloud: 0.8},
	"flurry":       {Snow: 0.5, Temperature: -3, Wind: 2, From: 270, Gusts: 1, Cloud: 0.45},
	"blizzard":     {Snow: 5, Temperature: -10, Wind: 16, From: 270, Gusts: 0.5, Cloud: 0.95},
	"sleet":        {Snow: 3, Temperature: 1, Wind: 3, From: 270, Gusts: 0.6, Cloud: 1},
	"rain":         {Snow: 6, Temperature: 9, Wind: 2.5, From: 270, Gusts: 0.6, Cloud: 1},
	"hail":         {Snow: 2, Hail: 10, Temperature: 10, Wind: 4, From: 270, Gusts: 0.7, Cloud: 1},
	"thunderstorm": {Snow: 25, Temperature: 17, Wind: 7, From: 270, Gusts: 0.8, Cloud: 1, Lightning: 20},
	"fog":          {Temperature: 3, Wind: 0.3, From: 270, Gusts: 0.3, Cloud: 1, Visibility: 120},
}

// brevity is the share of the usual hours for the presets that would otherwise bury the subject.
var brevity = map[string]float64{"blizzard": 0.4, "hail": 0.15, "sleet": 0.5}
