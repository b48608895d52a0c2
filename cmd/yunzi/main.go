// Yunzi draws shapes, models and Go game records as pictures and films, exports them as
// meshes, and shows them live in a browser. It needs no GPU, driver or display.
//
// Run "yunzi help" for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
)

// version is set by the release script. Otherwise the Go tool knows it.
var version string

// commands make the subcommands, in the order that help lists them.
var commands = []func() *cobra.Command{
	renderCommand,
	exportCommand,
	infoCommand,
	benchCommand,
	compareCommand,
	studioCommand,
	listCommand,
}

func main() {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // the first signal tidies up, and a second ends the process
	cmd, err := rootCommand().ExecuteContextC(ctx)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	os.Exit(report(cmd, err))
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "yunzi",
		Short: "3D pictures, films and meshes, with no GPU",
		Long: `yunzi draws exact shapes, models and Go game records, in weather if you like, as pictures,
films and meshes, or live in a browser. It needs no GPU, driver or display.

A SUBJECT is a built-in, a model, a game record or a scene file: "yunzi list" shows them all.`,
		Example: `  yunzi render stone colour=black -o stone.png
  yunzi render game.sgf -o game.gif
  yunzi export football -o ball.glb
  yunzi studio`,
		Version: buildVersion(), SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if _, _, err := new(yunzi.Options).Opener().Lookup(args[0]); err == nil {
				return wrongCall("name a command first, as in: %s", yunzi.Recipe{Subject: args[0]}.CommandLine("picture.png"))
			}
			var names []string
			for _, sub := range cmd.Commands() {
				if sub.IsAvailableCommand() {
					names = append(names, sub.Name())
				}
			}
			return wrongCall("%s: %w", args[0], subject.Unknown("command", args[0], names))
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.SetOut(cmd.ErrOrStderr())
			return errors.Join(cmd.Help(), wrongCall("name a command"))
		},
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(subject.Canonical(name))
	})
	root.SetFlagErrorFunc(explainFlag)
	addParamsToHelp(root)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
