version: "2"
linters:
  enable: [depguard, errorlint, nolintlint, revive, unconvert]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        wire:
          files: ["**/bridge/wire/**", "!$test"]
          list-mode: lax
          allow: [layoutdelta/bridge/wire]
          deny: [{ pkg: layoutdelta/, desc: wire imports nothing else of ours }]
        client:
          files: ["**/bridge/client/**", "!$test"]
          list-mode: lax
          allow: [layoutdelta/bridge/wire, layoutdelta/bridge/system/detach]
          deny: [{ pkg: layoutdelta/, desc: client imports only wire }]
        mcp:
          files: ["**/mcp/*.go", "!$test"]
          list-mode: lax
          allow: [layoutdelta/bridge/wire, layoutdelta/bridge/client]
          deny: [{ pkg: layoutdelta/, desc: mcp imports only client and wire }]
        bridge:
          files: ["**/bridge/**", "!**/bridge/cmd/**", "!$test"]
          deny:
            - { pkg: layoutdelta/mcp, desc: only cmd joins the bridge to mcp }
            - { pkg: layoutdelta/android, desc: only cmd joins the bridge to android }
        websocket:
          files: ["!**/bridge/wire/link/**"]
          deny: [{ pkg: nhooyr.io/websocket, desc: only link imports it }]
        gopsutil:
          files: ["!**/bridge/system/*.go"]
          deny: [{ pkg: github.com/shirou/gopsutil, desc: only system imports it }]
  exclusions:
    presets: [std-error-handling]
    rules:
      # The project keeps to this import path, in one package, so that moving is a small change.
      - { path: bridge/wire/link/, text: "SA1019: .*nhooyr.io/websocket" }
formatters:
  enable: [gofmt]
