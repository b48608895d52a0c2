package main

import (
	"fmt"
	"image"
	"net"
	"os"
	"strconv"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/internal/studio"
	"github.com/yunzi3d/yunzi/scene"
)

func studioCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "studio [SUBJECT] [key=value...]",
		Short: "Change a subject and see it at once, in the browser",
		Long: `Serve a page with the subject's controls and a live view, print its address, and open it.
The address has a random token, and the page reaches only the files that are named here or dropped
on it. A file that is named here reloads when it changes. Stop the studio with Ctrl+C.`,
		Example: `  yunzi studio
  yunzi studio game.sgf
  yunzi studio snow on=house.glb wind=6
  yunzi studio --listen 127.0.0.1:8080 --no-open`,
	}
	s := newSettings(cmd)
	listen := cmd.Flags().String("listen", "127.0.0.1:0", "the `HOST:PORT` to listen on; port 0 is any that is free")
	noOpen := cmd.Flags().Bool("no-open", false, "only print the address")
	s.viewFlags(cmd)
	s.drawingFlags(cmd)
	s.limitFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subjects, err := s.split(args)
		if err != nil {
			return err
		}
		config := studio.Config{Listen: *listen}
		if len(subjects) > 1 {
			return wrongCall("studio takes one subject, not %d; a parameter is written key=value", len(subjects))
		} else if len(subjects) == 1 {
			config.Subject = subjects[0]
		}
		if _, _, err := net.SplitHostPort(*listen); err != nil {
			return wrongCall("--listen %s: must be HOST:PORT, such as 127.0.0.1:8080", *listen)
		}
		if s.options.Renderer, err = openRenderer(s.renderer, workload{frames: 1 << 20, size: image.Pt(1280, 720)}); err != nil {
			return err
		}
		defer closeRenderer(s.options.Renderer)
		config.Options, config.Flags = s.options, repeatedFlags(s.options)
		server, err := studio.Listen(cmd.Context(), config)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), server.URL())
		if !server.Private() {
			s.options.Warn("other machines can connect, and nothing is encrypted; anyone who learns the address can use the studio")
		}
		cmd.PrintErrln("The studio is running at that address. Press Ctrl+C to stop it.")
		if !*noOpen {
			go openBrowser(server.Ticket(), s.options.Warn)
		}
		return server.Serve(cmd.Context())
	}
	return cmd
}

func openBrowser(address string, warn func(string)) {
	browser.Stdout = os.Stderr
	if err := browser.OpenURL(address); err != nil {
		warn("open the address yourself, since no browser started: " + err.Error())
	}
}

// repeatedFlags returns the flags, other than view options, that a copied command needs to give the same file.
func repeatedFlags(o yunzi.Options) yunzi.Args {
	flags, usual := yunzi.Args{}, scene.Limits{}.OrDefaults()
	for name, value := range map[string]string{"font": o.Font, "allow": o.Allow} {
		if value != "" {
			flags[name] = value
		}
	}
	for name, limit := range map[string][2]int{
		"max-triangles": {o.Limits.Triangles, usual.Triangles}, "max-pixels": {o.Limits.Pixels, usual.Pixels},
		"max-particles": {o.Limits.Particles, usual.Particles}, "max-nodes": {o.Limits.Nodes, usual.Nodes},
	} {
		if limit[0] != limit[1] {
			flags[name] = strconv.Itoa(limit[0])
		}
	}
	if o.Renderer != nil {
		flags["renderer"], _ = o.Renderer.Describe()
	}
	return flags
}
