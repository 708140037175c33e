// Draws an exported item in the ways that three_test.go asks for, and posts what it saw.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { loadItem } from "./patina.js";

const renderer = new THREE.WebGLRenderer();

async function post(name, body) {
	await fetch(`/report/${name}`, { method: "POST", body });
}

function drawn(scene, camera, side) {
	const target = new THREE.WebGLRenderTarget(side, side, { type: THREE.FloatType });
	const pixels = new Float32Array(4 * side * side);
	renderer.setRenderTarget(target);
	renderer.render(scene, camera);
	renderer.readRenderTargetPixels(target, 0, 0, side, side, pixels);
	return pixels;
}

// The item is a unit card, which the picture fits texel for pixel.
const camera = new THREE.OrthographicCamera(-0.5, 0.5, 1, 0, -1, 1);
for (const style of ["flat", "weathered"]) {
	const inputs = new Float32Array(await (await fetch(`${style}.table`)).arrayBuffer());
	const table = new THREE.DataTexture(inputs, 1024, 64, THREE.RGBAFormat, THREE.FloatType);
	table.needsUpdate = true;
	const probe = new THREE.RawShaderMaterial({
		glslVersion: THREE.GLSL3,
		uniforms: { table: { value: table } },
		vertexShader: "in vec3 position; void main() { gl_Position = vec4(position, 1.0); }",
		fragmentShader: await (await fetch(`${style}.frag`)).text(),
	});
	await post(`${style} table`, drawn(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), probe), camera, 32));

	const item = await loadItem(`${style}/`);
	item.set("base_color_only", 1);
	const one = item.instances(1);
	for (const [state, condition] of Object.entries(item.conditions)) {
		one.setConditionAt(0, condition, 3);
		await post(`${style} ${state}`, drawn(one, camera, 64));
	}
	item.set("plane_wet", 1);
	item.set("plane_height", 10.5);
	item.set("plane_size", 1000);
	one.setConditionAt(0, item.conditions.peak);
	one.position.y = camera.position.y = 10;
	await post(`${style} afloat`, drawn(one, camera, 64));
	camera.position.y = 0;

	const hundred = item.instances(100);
	for (let i = 0; i < 100; i++) hundred.setConditionAt(i, item.conditionAt(i / 33));
	drawn(hundred, camera, 4);
	await post(`${style} calls`, new Float32Array([renderer.info.render.calls, renderer.info.render.triangles]));
}

// Every kind of shader, with shadows, on a model that the page has loaded itself.
const { scene } = await new GLTFLoader().loadAsync("kinds/model.glb");
const kinds = await loadItem("kinds/");
kinds.applyTo(scene)(kinds.conditions.decayed, 1);
scene.add(Object.assign(new THREE.DirectionalLight(), { castShadow: true }));
renderer.shadowMap.enabled = true;
await post("kinds", drawn(scene, camera, 4));

// The page itself, as an artist would send it.
const frame = document.body.appendChild(document.createElement("iframe"));
frame.src = "index.html?condition=dead";
while (frame.contentDocument?.body?.className !== "drawn") await new Promise((resume) => setTimeout(resume, 50));
await post("age", new Float32Array([frame.contentDocument.forms[0].elements.age.valueAsNumber]));
await post("done", "");
