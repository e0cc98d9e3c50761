// node run_wasm.js PROGRAM.wasm ARGUMENT...
// Runs a WASI program that can see the current folder and the folders of its arguments.
'use strict';

const fs = require('fs');
const path = require('path');
const { WASI } = require('wasi');

const args = process.argv.slice(2);
const preopens = Object.fromEntries(args.map((arg) => [path.dirname(arg), path.dirname(arg)]));
const wasi = new WASI({ version: 'preview1', args, preopens, returnOnExit: true });
const program = new WebAssembly.Module(fs.readFileSync(args[0]));
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
process.exitCode = wasi.start(new WebAssembly.Instance(program, imports));
