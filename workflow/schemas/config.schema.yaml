# Written by `make schema` from the classes that check the config.
$defs:
  BlocSettings:
    additionalProperties: false
    description: Blocs and wings, and instability.
    properties:
      names:
        additionalProperties:
          type: string
        description: Your own names for blocs and wings, by the names that they would otherwise have.
        title: Names
        type: object
      colours:
        additionalProperties:
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        description: Colours such as "#1f77b4", by a bloc's name.
        title: Colours
        type: object
      n_divides:
        default: 5
        description: Roll calls listed for each bloc, each wing, and each pair of blocs in a window.
        maximum: 100
        minimum: 1
        title: N Divides
        type: integer
      n_resamples:
        default: 10
        description: 'For instability: runs on roll calls resampled with replacement, B.'
        maximum: 1000
        minimum: 1
        title: N Resamples
        type: integer
      min_stay:
        default: 3
        description: A change in complexity counts if the levels before and after it last this many windows.
        minimum: 2
        title: Min Stay
        type: integer
    title: BlocSettings
    type: object
  DaaSettings:
    additionalProperties: false
    description: The divisive-agglomerative algorithm. Complexities compare only at equal k, r and T.
    properties:
      n_dichotomies:
        default: 10
        description: Cuts in a run, k. K-means tries 2 to k + 1 classes.
        maximum: 50
        minimum: 1
        title: N Dichotomies
        type: integer
      n_runs:
        default: 10
        description: Independent runs, r, also of K-means.
        maximum: 1000
        minimum: 1
        title: N Runs
        type: integer
      n_paths:
        default: 1000
        description: Paths that load the graph before each cut, T.
        maximum: 100000
        minimum: 1
        title: N Paths
        type: integer
      n_neighbors:
        default: 4
        description: Each member is joined to this many nearest members, and to all tied with the last.
        maximum: 1000
        minimum: 1
        title: N Neighbors
        type: integer
      connect:
        default: true
        description: Add the shortest links that make the graph connected.
        title: Connect
        type: boolean
      split:
        default: largest
        description: 'Which class a run cuts next: the largest, as in the paper, or the one with the best
          cut.'
        enum:
        - largest
        - best_cut
        title: Split
        type: string
    title: DaaSettings
    type: object
  Dataset:
    additionalProperties: false
    description: One body of roll calls.
    properties:
      path:
        anyOf:
        - format: path
          type: string
        - type: 'null'
        default: null
        description: A file, folder or archive. A side table without one is looked for beside the ballots.
        title: Path
      files:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: 'null'
        default: []
        description: Names to read within the folder or archive. `*` stands for any text.
        title: Files
      columns:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
          - items:
              anyOf:
              - type: string
              - type: number
              - type: boolean
            type: array
          - type: 'null'
        default: {}
        description: 'The column for each role, by name or by position from 1, where its name is not a
          usual one.

          A list joins several columns (a date as year, month, day), and an empty list switches a role

          off. `start` and `end` date the parties in a table of members.'
        propertyNames:
          enum:
          - date
          - rollcall
          - member
          - vote
          - name
          - party
          - term
          - chamber
          - title
          - yes_total
          - no_total
          - abstain_total
          - absent_total
          - start
          - end
        title: Columns
        type: object
      attributes:
        anyOf:
        - additionalProperties:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: object
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: string
        - type: 'null'
        default: null
        description: 'Further columns to keep about members or roll calls: a list, or the column for each
          name.

          By default, those with usual names such as `state` or `topic`, and all of a side table''s.'
        title: Attributes
      sheet:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: 'null'
        default: null
        description: The sheet of a workbook, or the object in an R file. `*` stands for any text.
        title: Sheet
      rows:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: 'null'
        default: null
        description: The keys that lead to the rows in JSON, such as `events.votes`. By default it is
          found.
        title: Rows
      header_row:
        anyOf:
        - maximum: 100
          minimum: 0
          type: integer
        - type: 'null'
        default: null
        description: The row that names the columns, counting from 1, or 0 for none. By default it is
          found.
        title: Header Row
      separator:
        anyOf:
        - pattern: ^[\t -~]$
          type: string
        - type: 'null'
        default: null
        description: The character between cells. By default a comma, semicolon, tab or bar is found.
        title: Separator
      escape:
        anyOf:
        - pattern: ^[\t -~]$
          type: string
        - type: 'null'
        default: null
        description: The character put before a quote inside a quoted cell, if quotes are not doubled.
        title: Escape
      quoted:
        default: true
        description: Whether quotes enclose cells. If not, they are text like any other.
        title: Quoted
        type: boolean
      encoding:
        default: utf-8
        description: The encoding of text that has no byte-order mark, such as cp1252.
        title: Encoding
        type: string
      start:
        anyOf:
        - format: date
          type: string
        - type: 'null'
        default: null
        description: The first day to read.
        title: Start
      end:
        anyOf:
        - format: date
          type: string
        - type: 'null'
        default: null
        description: The last day to read.
        title: End
      date_format:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: How dates are written, such as "%d/%m/%Y", or `excel` for a spreadsheet's day numbers.
        title: Date Format
      codes:
        additionalProperties:
          anyOf:
          - enum:
            - 'yes'
            - 'no'
            - abstain
            - absent
            - not_in_office
            type: string
          - type: boolean
        default: {}
        description: What each vote code means, beyond the usual words. Numbers always need this.
        title: Codes
        type: object
      terms:
        additionalProperties:
          format: date
          type: string
        default: {}
        description: The first day of each term, by name. It replaces any terms that the source has.
        title: Terms
        type: object
      parties:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
        default: {}
        description: New names for parties, for example to unite several spellings.
        title: Parties
        type: object
      no_party:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: 'null'
        default: null
        description: Labels that are not parties. It replaces the usual ones, such as Independent.
        title: No Party
      same_member:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
        default: {}
        description: Ids that belong to the same person as another id.
        title: Same Member
        type: object
      keep:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
          - items:
              anyOf:
              - type: string
              - type: number
              - type: boolean
            type: array
          - type: 'null'
        default: {}
        description: Read only rows with one of these values, by column. `*` stands for any text.
        title: Keep
        type: object
      drop:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
          - items:
              anyOf:
              - type: string
              - type: number
              - type: boolean
            type: array
          - type: 'null'
        default: {}
        description: Leave out rows with one of these values, by column. `*` stands for any text.
        title: Drop
        type: object
      min_ballots:
        anyOf:
        - minimum: 1
          type: integer
        - type: 'null'
        default: null
        description: 'Leave out roll calls that list fewer members, such as those of committees.

          By default committees'' votes are left out where the floor''s list the whole chamber.'
        title: Min Ballots
      infer_absences:
        anyOf:
        - type: boolean
        - type: 'null'
        default: null
        description: 'Count members as absent where they have no ballot between their first and last.

          By default this is done where such gaps outnumber the absences that the source lists.'
        title: Infer Absences
      drop_undated:
        default: false
        description: Leave out roll calls whose date is missing or cannot be read, rather than stop.
        title: Drop Undated
        type: boolean
      drop_conflicts:
        default: false
        description: Leave out ballots that contradict each other, rather than stop.
        title: Drop Conflicts
        type: boolean
      layout:
        anyOf:
        - enum:
          - long
          - members_in_columns
          - members_in_rows
          type: string
        - type: 'null'
        default: null
        description: 'A row per ballot (long), per roll call (members_in_columns) or per member

          (members_in_rows). By default the columns'' names decide.'
        title: Layout
      ignore:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: 'null'
        default: []
        description: Columns of a wide table that hold no ballots. `*` stands for any text.
        title: Ignore
      members:
        anyOf:
        - $ref: '#/$defs/TableSpec'
        - type: 'null'
        default: null
        description: A side table with members' names and parties.
      rollcalls:
        anyOf:
        - $ref: '#/$defs/TableSpec'
        - type: 'null'
        default: null
        description: A side table with roll calls' dates, titles, terms, chambers and totals.
      source:
        default: table
        description: '`table` for your own files, or the name of a publisher''s layout.'
        title: Source
        type: string
      url:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: 'An address to fetch when there is no `path`. For a source that knows its publisher''s

          addresses, the base of a mirror.'
        title: Url
      chamber:
        anyOf:
        - enum:
          - House
          - Senate
          type: string
        - type: 'null'
        default: null
        description: 'For voteview: one chamber in place of both.'
        title: Chamber
      congresses:
        anyOf:
        - type: integer
        - type: string
        - items:
            anyOf:
            - type: integer
            - type: string
          type: array
        default: []
        description: 'For voteview: a number, a list, or a range such as 107-110 or 119-. By default,
          all.'
        title: Congresses
      years:
        anyOf:
        - type: integer
        - type: string
        - items:
            anyOf:
            - type: integer
            - type: string
          type: array
        default: []
        description: 'For camara, calendar years; for riksdag, those in which sessions opened; for psp
          and

          publicwhip, those of elections.'
        title: Years
      seed:
        default: 0
        description: Every random draw derives from it, the window or term, and the draw's purpose.
        minimum: 0
        title: Seed
        type: integer
      window:
        $ref: '#/$defs/WindowSettings'
        default:
          length: auto
          step: null
          min_rollcalls: 10
          min_in_office: 0.5
          min_voting: 0.2
          min_minority: 0.0
      absence_is_position:
        default: false
        description: Whether not voting is a way to oppose, as in the Russian Duma.
        title: Absence Is Position
        type: boolean
      pool_terms:
        default: false
        description: Analyse all terms as one, where they are mere sessions with no election between them.
        title: Pool Terms
        type: boolean
      group_by:
        anyOf:
        - type: string
        - items:
            type: string
          type: array
        default:
        - party
        description: 'A members'' attribute in place of party, such as country; or within it: [party,
          country].'
        title: Group By
      split_by:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: A roll calls' attribute, such as topic. The analysis is repeated for each of its
          values.
        title: Split By
      dissimilarity:
        default: euclidean
        description: Between vectors of +1 (yes), -1 (no) and 0; `disagreement` skips what either missed.
        enum:
        - euclidean
        - hamming
        - disagreement
        title: Dissimilarity
        type: string
      daa:
        $ref: '#/$defs/DaaSettings'
        default:
          n_dichotomies: 10
          n_runs: 10
          n_paths: 1000
          n_neighbors: 4
          connect: true
          split: largest
      standardised:
        $ref: '#/$defs/StandardisedSettings'
        default:
          n_members: 80
          n_rollcalls: 10
          n_draws: 24
          min_dissent: 0.05
      nulls:
        $ref: '#/$defs/NullSettings'
        default:
          enabled: true
          n_draws: 4
      levels:
        $ref: '#/$defs/LevelsSettings'
        default:
          enabled: true
          shares:
          - 0.0
          - 0.02
          - 0.05
          - 0.1
          - 0.2
          min_size: 5
          max_cores: 8
      robustness:
        $ref: '#/$defs/RobustnessSettings'
        default:
          enabled: false
          n_dichotomies:
          - 5
          - 10
          - 15
          n_runs:
          - 5
          - 10
          - 20
          n_paths:
          - 300
          - 3000
          n_neighbors:
          - 3
          - 6
          dissimilarity:
          - hamming
          - disagreement
      smoothing:
        $ref: '#/$defs/SmoothingSettings'
        default:
          method: moving_average
          width: 5
      blocs:
        $ref: '#/$defs/BlocSettings'
        default:
          names: {}
          colours: {}
          n_divides: 5
          n_resamples: 10
          min_stay: 3
      positions:
        $ref: '#/$defs/PositionsSettings'
        default:
          right: []
          min_votes: 20
      title:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: Its name in the report.
        title: Title
      credit:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: Whom the report credits for the data, in place of the source's publisher.
        title: Credit
      events:
        default: []
        description: Dates of your own to mark in the figures.
        items:
          $ref: '#/$defs/Event'
        title: Events
        type: array
      party_colours:
        additionalProperties:
          pattern: ^#[0-9a-fA-F]{6}$
          type: string
        default: {}
        description: Each party's colour in the report, as in "#1b9e77".
        title: Party Colours
        type: object
    title: Dataset
    type: object
  Event:
    additionalProperties: false
    description: Something that happened, to be marked in the figures.
    properties:
      date:
        description: When, as in 2014-03-18.
        format: date
        title: Date
        type: string
      label:
        description: A few words.
        title: Label
        type: string
    required:
    - date
    - label
    title: Event
    type: object
  LevelsSettings:
    additionalProperties: false
    description: Each window's cores, from Constantinescu's level pattern.
    properties:
      enabled:
        default: true
        description: Whether to find them.
        title: Enabled
        type: boolean
      shares:
        default:
        - 0
        - 0.02
        - 0.05
        - 0.1
        - 0.2
        description: The levels, as shares of a window's roll calls on which two members of a core may
          differ.
        items:
          maximum: 1
          minimum: 0
          type: number
        maxItems: 20
        minItems: 1
        title: Shares
        type: array
      min_size:
        default: 5
        description: The fewest members that a core may have.
        minimum: 2
        title: Min Size
        type: integer
      max_cores:
        default: 8
        description: The most cores listed on one level.
        maximum: 100
        minimum: 1
        title: Max Cores
        type: integer
    title: LevelsSettings
    type: object
  NullSettings:
    additionalProperties: false
    description: 'The null bands: complexity after shuffling ballots, among all members and within parties.'
    properties:
      enabled:
        default: true
        description: Whether to draw them.
        title: Enabled
        type: boolean
      n_draws:
        default: 4
        description: Shuffled subsamples for each band and window. More make the bands narrower.
        maximum: 999
        minimum: 1
        title: N Draws
        type: integer
    title: NullSettings
    type: object
  PositionsSettings:
    additionalProperties: false
    description: Members' ideal points.
    properties:
      right:
        default: []
        description: Parties that anchor the right. Without them, no axis is called left and right.
        items:
          type: string
        title: Right
        type: array
      min_votes:
        default: 20
        description: Contested votes that a member needs for a position; half of them, if that is fewer.
        minimum: 1
        title: Min Votes
        type: integer
    title: PositionsSettings
    type: object
  RobustnessSettings:
    additionalProperties: false
    description: How complexity depends on the settings. Each is varied with the others left as they are.
    properties:
      enabled:
        default: false
        description: Whether to run the study.
        title: Enabled
        type: boolean
      n_dichotomies:
        default:
        - 5
        - 10
        - 15
        description: Values of k, each tried with every value of r.
        items:
          maximum: 50
          minimum: 1
          type: integer
        minItems: 1
        title: N Dichotomies
        type: array
      n_runs:
        default:
        - 5
        - 10
        - 20
        description: Values of r.
        items:
          maximum: 1000
          minimum: 1
          type: integer
        minItems: 1
        title: N Runs
        type: array
      n_paths:
        default:
        - 300
        - 3000
        description: Values of T.
        items:
          maximum: 100000
          minimum: 1
          type: integer
        title: N Paths
        type: array
      n_neighbors:
        default:
        - 3
        - 6
        description: Numbers of neighbours.
        items:
          maximum: 1000
          minimum: 1
          type: integer
        title: N Neighbors
        type: array
      dissimilarity:
        default:
        - hamming
        - disagreement
        description: Dissimilarities.
        items:
          enum:
          - euclidean
          - hamming
          - disagreement
          type: string
        title: Dissimilarity
        type: array
    title: RobustnessSettings
    type: object
  SmoothingSettings:
    additionalProperties: false
    description: The smoothed series. It never crosses a term, unless the windows are whole terms.
    properties:
      method:
        default: moving_average
        description: A centred mean, a mean of the past alone, or a local regression.
        enum:
        - moving_average
        - trailing
        - lowess
        title: Method
        type: string
      width:
        default: 5
        description: How many windows with a value go into each smoothed value.
        minimum: 1
        title: Width
        type: integer
    title: SmoothingSettings
    type: object
  StandardisedSettings:
    additionalProperties: false
    description: 'Standardised complexity: the mean of the index over random subsamples of one size.'
    properties:
      n_members:
        default: 80
        description: Members in a subsample. A chamber with too few seats takes a smaller round number.
        maximum: 1000
        minimum: 2
        title: N Members
        type: integer
      n_rollcalls:
        default: 10
        description: Divisive roll calls in a subsample. A window with fewer has no standardised value.
        minimum: 1
        title: N Rollcalls
        type: integer
      n_draws:
        default: 24
        description: Subsamples of each window. More make the intervals narrower.
        maximum: 1000
        minimum: 4
        title: N Draws
        type: integer
      min_dissent:
        default: 0.05
        description: A roll call is divisive if this share of those who took a position left the largest
          camp.
        maximum: 0.5
        minimum: 0
        title: Min Dissent
        type: number
    title: StandardisedSettings
    type: object
  TableSpec:
    additionalProperties: false
    description: Where a table is and how its cells are written.
    properties:
      path:
        anyOf:
        - format: path
          type: string
        - type: 'null'
        default: null
        description: A file, folder or archive. A side table without one is looked for beside the ballots.
        title: Path
      files:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: 'null'
        default: []
        description: Names to read within the folder or archive. `*` stands for any text.
        title: Files
      columns:
        additionalProperties:
          anyOf:
          - type: string
          - type: number
          - type: boolean
          - items:
              anyOf:
              - type: string
              - type: number
              - type: boolean
            type: array
          - type: 'null'
        default: {}
        description: 'The column for each role, by name or by position from 1, where its name is not a
          usual one.

          A list joins several columns (a date as year, month, day), and an empty list switches a role

          off. `start` and `end` date the parties in a table of members.'
        propertyNames:
          enum:
          - date
          - rollcall
          - member
          - vote
          - name
          - party
          - term
          - chamber
          - title
          - yes_total
          - no_total
          - abstain_total
          - absent_total
          - start
          - end
        title: Columns
        type: object
      attributes:
        anyOf:
        - additionalProperties:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: object
        - items:
            anyOf:
            - type: string
            - type: number
            - type: boolean
          type: array
        - type: string
        - type: 'null'
        default: null
        description: 'Further columns to keep about members or roll calls: a list, or the column for each
          name.

          By default, those with usual names such as `state` or `topic`, and all of a side table''s.'
        title: Attributes
      sheet:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: 'null'
        default: null
        description: The sheet of a workbook, or the object in an R file. `*` stands for any text.
        title: Sheet
      rows:
        anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: 'null'
        default: null
        description: The keys that lead to the rows in JSON, such as `events.votes`. By default it is
          found.
        title: Rows
      header_row:
        anyOf:
        - maximum: 100
          minimum: 0
          type: integer
        - type: 'null'
        default: null
        description: The row that names the columns, counting from 1, or 0 for none. By default it is
          found.
        title: Header Row
      separator:
        anyOf:
        - pattern: ^[\t -~]$
          type: string
        - type: 'null'
        default: null
        description: The character between cells. By default a comma, semicolon, tab or bar is found.
        title: Separator
      escape:
        anyOf:
        - pattern: ^[\t -~]$
          type: string
        - type: 'null'
        default: null
        description: The character put before a quote inside a quoted cell, if quotes are not doubled.
        title: Escape
      quoted:
        default: true
        description: Whether quotes enclose cells. If not, they are text like any other.
        title: Quoted
        type: boolean
      encoding:
        default: utf-8
        description: The encoding of text that has no byte-order mark, such as cp1252.
        title: Encoding
        type: string
    title: TableSpec
    type: object
  WindowSettings:
    additionalProperties: false
    description: How time is cut into windows, and what enters each.
    properties:
      length:
        default: auto
        description: 'A number of days, weeks, months, years or rollcalls, or `term`. `auto` is a month,
          or longer

          in a chamber that votes seldom.'
        title: Length
        type: string
      step:
        anyOf:
        - type: string
        - type: 'null'
        default: null
        description: From one window's start to the next. The default is the length; less makes windows
          slide.
        title: Step
      min_rollcalls:
        default: 10
        description: A window with fewer roll calls is listed but has no value.
        minimum: 1
        title: Min Rollcalls
        type: integer
      min_in_office:
        default: 0.5
        description: A member must be in office for this share of the window's roll calls.
        maximum: 1
        minimum: 0
        title: Min In Office
        type: number
      min_voting:
        default: 0.2
        description: 'A member must vote yes, no or abstain in this share of the window''s roll calls,
          or half as

          often as the median member.'
        maximum: 1
        minimum: 0
        title: Min Voting
        type: number
      min_minority:
        default: 0
        description: Drop roll calls whose losing side has a smaller share of the yes and no votes (say
          0.025).
        maximum: 0.5
        minimum: 0
        title: Min Minority
        type: number
    title: WindowSettings
    type: object
additionalProperties: false
description: A config as users write it. What stands outside `datasets` applies to all of them.
properties:
  path:
    anyOf:
    - format: path
      type: string
    - type: 'null'
    default: null
    description: A file, folder or archive. A side table without one is looked for beside the ballots.
    title: Path
  files:
    anyOf:
    - type: string
    - type: number
    - type: boolean
    - items:
        anyOf:
        - type: string
        - type: number
        - type: boolean
      type: array
    - type: 'null'
    default: []
    description: Names to read within the folder or archive. `*` stands for any text.
    title: Files
  columns:
    additionalProperties:
      anyOf:
      - type: string
      - type: number
      - type: boolean
      - items:
          anyOf:
          - type: string
          - type: number
          - type: boolean
        type: array
      - type: 'null'
    default: {}
    description: 'The column for each role, by name or by position from 1, where its name is not a usual
      one.

      A list joins several columns (a date as year, month, day), and an empty list switches a role

      off. `start` and `end` date the parties in a table of members.'
    propertyNames:
      enum:
      - date
      - rollcall
      - member
      - vote
      - name
      - party
      - term
      - chamber
      - title
      - yes_total
      - no_total
      - abstain_total
      - absent_total
      - start
      - end
    title: Columns
    type: object
  attributes:
    anyOf:
    - additionalProperties:
        anyOf:
        - type: string
        - type: number
        - type: boolean
      type: object
    - items:
        anyOf:
        - type: string
        - type: number
        - type: boolean
      type: array
    - type: string
    - type: 'null'
    default: null
    description: 'Further columns to keep about members or roll calls: a list, or the column for each
      name.

      By default, those with usual names such as `state` or `topic`, and all of a side table''s.'
    title: Attributes
  sheet:
    anyOf:
    - type: string
    - type: number
    - type: boolean
    - type: 'null'
    default: null
    description: The sheet of a workbook, or the object in an R file. `*` stands for any text.
    title: Sheet
  rows:
    anyOf:
    - type: string
    - type: number
    - type: boolean
    - type: 'null'
    default: null
    description: The keys that lead to the rows in JSON, such as `events.votes`. By default it is found.
    title: Rows
  header_row:
    anyOf:
    - maximum: 100
      minimum: 0
      type: integer
    - type: 'null'
    default: null
    description: The row that names the columns, counting from 1, or 0 for none. By default it is found.
    title: Header Row
  separator:
    anyOf:
    - pattern: ^[\t -~]$
      type: string
    - type: 'null'
    default: null
    description: The character between cells. By default a comma, semicolon, tab or bar is found.
    title: Separator
  escape:
    anyOf:
    - pattern: ^[\t -~]$
      type: string
    - type: 'null'
    default: null
    description: The character put before a quote inside a quoted cell, if quotes are not doubled.
    title: Escape
  quoted:
    default: true
    description: Whether quotes enclose cells. If not, they are text like any other.
    title: Quoted
    type: boolean
  encoding:
    default: utf-8
    description: The encoding of text that has no byte-order mark, such as cp1252.
    title: Encoding
    type: string
  start:
    anyOf:
    - format: date
      type: string
    - type: 'null'
    default: null
    description: The first day to read.
    title: Start
  end:
    anyOf:
    - format: date
      type: string
    - type: 'null'
    default: null
    description: The last day to read.
    title: End
  date_format:
    anyOf:
    - type: string
    - type: 'null'
    default: null
    description: How dates are written, such as "%d/%m/%Y", or `excel` for a spreadsheet's day numbers.
    title: Date Format
  codes:
    additionalProperties:
      anyOf:
      - enum:
        - 'yes'
        - 'no'
        - abstain
        - absent
        - not_in_office
        type: string
      - type: boolean
    default: {}
    description: What each vote code means, beyond the usual words. Numbers always need this.
    title: Codes
    type: object
  terms:
    additionalProperties:
      format: date
      type: string
    default: {}
    description: The first day of each term, by name. It replaces any terms that the source has.
    title: Terms
    type: object
  parties:
    additionalProperties:
      anyOf:
      - type: string
      - type: number
      - type: boolean
    default: {}
    description: New names for parties, for example to unite several spellings.
    title: Parties
    type: object
  no_party:
    anyOf:
    - type: string
    - type: number
    - type: boolean
    - items:
        anyOf:
        - type: string
        - type: number
        - type: boolean
      type: array
    - type: 'null'
    default: null
    description: Labels that are not parties. It replaces the usual ones, such as Independent.
    title: No Party
  same_member:
    additionalProperties:
      anyOf:
      - type: string
      - type: number
      - type: boolean
    default: {}
    description: Ids that belong to the same person as another id.
    title: Same Member
    type: object
  keep:
    additionalProperties:
      anyOf:
      - type: string
      - type: number
      - type: boolean
      - items:
          anyOf:
          - type: string
          - type: number
          - type: boolean
        type: array
      - type: 'null'
    default: {}
    description: Read only rows with one of these values, by column. `*` stands for any text.
    title: Keep
    type: object
  drop:
    additionalProperties:
      anyOf:
      - type: string
      - type: number
      - type: boolean
      - items:
          anyOf:
          - type: string
          - type: number
          - type: boolean
        type: array
      - type: 'null'
    default: {}
    description: Leave out rows with one of these values, by column. `*` stands for any text.
    title: Drop
    type: object
  min_ballots:
    anyOf:
    - minimum: 1
      type: integer
    - type: 'null'
    default: null
    description: 'Leave out roll calls that list fewer members, such as those of committees.

      By default committees'' votes are left out where the floor''s list the whole chamber.'
    title: Min Ballots
  infer_absences:
    anyOf:
    - type: boolean
    - type: 'null'
    default: null
    description: 'Count members as absent where they have no ballot between their first and last.

      By default this is done where such gaps outnumber the absences that the source lists.'
    title: Infer Absences
  drop_undated:
    default: false
    description: Leave out roll calls whose date is missing or cannot be read, rather than stop.
    title: Drop Undated
    type: boolean
  drop_conflicts:
    default: false
    description: Leave out ballots that contradict each other, rather than stop.
    title: Drop Conflicts
    type: boolean
  layout:
    anyOf:
    - enum:
      - long
      - members_in_columns
      - members_in_rows
      type: string
    - type: 'null'
    default: null
    description: 'A row per ballot (long), per roll call (members_in_columns) or per member

      (members_in_rows). By default the columns'' names decide.'
    title: Layout
  ignore:
    anyOf:
    - type: string
    - type: number
    - type: boolean
    - items:
        anyOf:
        - type: string
        - type: number
        - type: boolean
      type: array
    - type: 'null'
    default: []
    description: Columns of a wide table that hold no ballots. `*` stands for any text.
    title: Ignore
  members:
    anyOf:
    - $ref: '#/$defs/TableSpec'
    - type: 'null'
    default: null
    description: A side table with members' names and parties.
  rollcalls:
    anyOf:
    - $ref: '#/$defs/TableSpec'
    - type: 'null'
    default: null
    description: A side table with roll calls' dates, titles, terms, chambers and totals.
  source:
    default: table
    description: '`table` for your own files, or the name of a publisher''s layout.'
    title: Source
    type: string
  url:
    anyOf:
    - type: string
    - type: 'null'
    default: null
    description: 'An address to fetch when there is no `path`. For a source that knows its publisher''s

      addresses, the base of a mirror.'
    title: Url
  chamber:
    anyOf:
    - enum:
      - House
      - Senate
      type: string
    - type: 'null'
    default: null
    description: 'For voteview: one chamber in place of both.'
    title: Chamber
  congresses:
    anyOf:
    - type: integer
    - type: string
    - items:
        anyOf:
        - type: integer
        - type: string
      type: array
    default: []
    description: 'For voteview: a number, a list, or a range such as 107-110 or 119-. By default, all.'
    title: Congresses
  years:
    anyOf:
    - type: integer
    - type: string
    - items:
        anyOf:
        - type: integer
        - type: string
      type: array
    default: []
    description: 'For camara, calendar years; for riksdag, those in which sessions opened; for psp and

      publicwhip, those of elections.'
    title: Years
  seed:
    default: 0
    description: Every random draw derives from it, the window or term, and the draw's purpose.
    minimum: 0
    title: Seed
    type: integer
  window:
    $ref: '#/$defs/WindowSettings'
    default:
      length: auto
      step: null
      min_rollcalls: 10
      min_in_office: 0.5
      min_voting: 0.2
      min_minority: 0.0
  absence_is_position:
    default: false
    description: Whether not voting is a way to oppose, as in the Russian Duma.
    title: Absence Is Position
    type: boolean
  pool_terms:
    default: false
    description: Analyse all terms as one, where they are mere sessions with no election between them.
    title: Pool Terms
    type: boolean
  group_by:
    anyOf:
    - type: string
    - items:
        type: string
      type: array
    default:
    - party
    description: 'A members'' attribute in place of party, such as country; or within it: [party, country].'
    title: Group By
  split_by:
    anyOf:
    - type: string
    - type: 'null'
    default: null
    description: A roll calls' attribute, such as topic. The analysis is repeated for each of its values.
    title: Split By
  dissimilarity:
    default: euclidean
    description: Between vectors of +1 (yes), -1 (no) and 0; `disagreement` skips what either missed.
    enum:
    - euclidean
    - hamming
    - disagreement
    title: Dissimilarity
    type: string
  daa:
    $ref: '#/$defs/DaaSettings'
    default:
      n_dichotomies: 10
      n_runs: 10
      n_paths: 1000
      n_neighbors: 4
      connect: true
      split: largest
  standardised:
    $ref: '#/$defs/StandardisedSettings'
    default:
      n_members: 80
      n_rollcalls: 10
      n_draws: 24
      min_dissent: 0.05
  nulls:
    $ref: '#/$defs/NullSettings'
    default:
      enabled: true
      n_draws: 4
  levels:
    $ref: '#/$defs/LevelsSettings'
    default:
      enabled: true
      shares:
      - 0.0
      - 0.02
      - 0.05
      - 0.1
      - 0.2
      min_size: 5
      max_cores: 8
  robustness:
    $ref: '#/$defs/RobustnessSettings'
    default:
      enabled: false
      n_dichotomies:
      - 5
      - 10
      - 15
      n_runs:
      - 5
      - 10
      - 20
      n_paths:
      - 300
      - 3000
      n_neighbors:
      - 3
      - 6
      dissimilarity:
      - hamming
      - disagreement
  smoothing:
    $ref: '#/$defs/SmoothingSettings'
    default:
      method: moving_average
      width: 5
  blocs:
    $ref: '#/$defs/BlocSettings'
    default:
      names: {}
      colours: {}
      n_divides: 5
      n_resamples: 10
      min_stay: 3
  positions:
    $ref: '#/$defs/PositionsSettings'
    default:
      right: []
      min_votes: 20
  title:
    anyOf:
    - type: string
    - type: 'null'
    default: null
    description: Its name in the report.
    title: Title
  credit:
    anyOf:
    - type: string
    - type: 'null'
    default: null
    description: Whom the report credits for the data, in place of the source's publisher.
    title: Credit
  events:
    default: []
    description: Dates of your own to mark in the figures.
    items:
      $ref: '#/$defs/Event'
    title: Events
    type: array
  party_colours:
    additionalProperties:
      pattern: ^#[0-9a-fA-F]{6}$
      type: string
    default: {}
    description: Each party's colour in the report, as in "#1b9e77".
    title: Party Colours
    type: object
  datasets:
    description: Each dataset, under the name that its folder of results gets.
    patternProperties:
      ^\w[\w.-]{0,99}$:
        $ref: '#/$defs/Dataset'
    title: Datasets
    type: object
  out:
    default: results
    description: The folder for results, relative to the working directory.
    format: path
    title: Out
    type: string
required:
- datasets
title: ConfigFile
type: object
