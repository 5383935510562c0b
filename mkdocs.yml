# The manual. `mkdocs serve` shows it, and `mkdocs build` writes site/, which works from a folder with no network.
site_name: Hearthwick
site_description: A multiplayer text adventure server in which players can type anything.
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # The theme's own come from Google.
  features: [content.code.copy, navigation.footer, navigation.tabs, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: brown, accent: deep orange}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: brown, accent: orange}
extra_css: [assets/manual.css]
extra_javascript: [assets/search-flags.js]
extra:
  polyfills: [assets/iframe-worker.js]

plugins:
  - search:
      separator: '[\s\-_,:!=\[\]()"`/]+|\.(?!\d)' # So that `--llm-url`, MUD_LLM_URL and llm_url find each other.
  - offline

markdown_extensions:
  - tables
  - toc: {permalink: true, toc_depth: 3}
  - pymdownx.highlight
  - pymdownx.superfences

nav:
  - Home: index.md
  - Tutorials:
      - tutorials/first-quest.md
      - tutorials/three-room-puzzle.md
      - tutorials/host-for-friends.md
      - tutorials/write-a-plugin.md
  - Guides:
      - Playing:
          - guides/play.md
          - guides/clients.md
          - guides/saves.md
          - guides/languages.md
      - Making worlds:
          - guides/write-a-world.md
          - guides/test-a-world.md
          - guides/build-in-game.md
          - guides/characters.md
          - guides/build-with-a-model.md
          - guides/import-a-mud.md
          - guides/plugins.md
      - Hosting:
          - guides/run-a-server.md
          - guides/models.md
          - guides/private-game.md
          - guides/moderate.md
          - guides/game-master.md
          - guides/pictures-and-voice.md
          - guides/going-public.md
          - guides/docker.md
          - guides/backups.md
          - guides/retention.md
          - guides/mysql.md
          - guides/upgrade.md
  - Reference:
      - reference/commands.md
      - reference/cli.md
      - reference/settings.md
      - reference/world-format.md
      - reference/limits.md
      - reference/providers.md
      - reference/narrator.md
      - reference/http.md
      - reference/api.md
  - Internals:
      - internals/architecture.md
      - internals/glossary.md
      - internals/narrator.md
      - internals/memory.md
      - internals/saves.md
      - internals/storage.md
      - internals/protocols.md
      - internals/figures.md
