// Prints what Khronos's validator finds in each GLB named, and fails on any error.
const fs = require("node:fs");
const validator = require("gltf-validator");

const error = 0;
const warning = 1;

async function main(paths) {
	for (const path of paths) {
		const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), { maxIssues: 0 });
		console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
		for (const found of issues.messages.filter((m) => m.severity <= warning).slice(0, 5)) {
			console.log(`  ${found.severity === error ? "error" : "warning"} ${found.pointer}: ${found.message}`);
		}
		if (issues.numErrors > 0) process.exitCode = 1;
	}
}

main(process.argv.slice(2));
