#!/usr/bin/env node
import { readFileSync } from 'node:fs'
import { Command } from 'commander'
import { checkCommand, resolveCommand } from './commands/actors'
import { editCommand } from './commands/edit'
import { guideCommand } from './commands/guide'
import { levelCommand } from './commands/level'
import { meshCommand } from './commands/mesh'
import { newCommand } from './commands/new'
import { pvsCommand } from './commands/pvs'
import { run } from './run'

// This file is built into the `dist` of either @farfield/cli or the umbrella.
const home = new URL('..', import.meta.url)
const { version } = JSON.parse(readFileSync(new URL('package.json', home), 'utf8'))

const program = new Command('farfield').description('Tools for games made with Farfield.').version(version)

program.addCommand(newCommand(home)).addCommand(checkCommand()).addCommand(resolveCommand()).addCommand(editCommand())

program.addCommand(guideCommand()).addCommand(meshCommand()).addCommand(levelCommand()).addCommand(pvsCommand())

await run(program)
