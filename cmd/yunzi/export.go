package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export SUBJECT [key=value...] -o FILE",
		Short: "Write a mesh, or a scene file",
		Long: `Write the subject as a mesh. What has a real size goes to STL in millimetres with Z up,
and to the other formats in metres. Of the view options, a mesh heeds --time, --seconds and --up.
A name that ends in .yaml saves the whole command line as a scene file.`,
		Example: `  yunzi export football -o ball.glb
  yunzi export stone diameter=22mm -o stone.stl
  yunzi export model.obj -o model.glb
  yunzi export snow wind=6 --pitch 10 -o storm.yaml`,
	}
	s := newSettings(cmd)
	output := outputFlag(cmd, "the `file`: .glb, .gltf, .obj, .stl, .ply or .yaml", "glb", "gltf", "obj", "stl", "ply", "yaml")
	s.viewFlags(cmd)
	s.limitFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if types := yunzi.ExportTypes(); !slices.Contains(types, strings.ToLower(filepath.Ext(*output))) {
			return wrongCall("-o must name a file that ends in %s", subject.Either(types))
		}
		shot, err := s.open(cmd, args)
		if err != nil {
			return err
		}
		defer shot.Close()
		if err := makeFolderFor(*output); err != nil {
			return err
		}
		return shot.Export(cmd.Context(), *output)
	}
	return cmd
}
