/* Draws named layers with WebGL 2, and finds what is under the pointer. */
/* global VERTEX_BYTES */
/* exported Renderer */

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 pick;
uniform mat4 matrix;
uniform vec3 eye;
uniform vec2 nudge;
uniform float pointSize;
out vec3 place;
flat out vec3 facing;
flat out vec4 paint;
flat out vec4 number;

void main() {
    place = position;
    facing = normal;
    paint = colour;
    number = pick;
    gl_Position = matrix * vec4(position - eye, 1);
    gl_Position.xy += nudge * gl_Position.w;
    gl_PointSize = pointSize;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 eye;
uniform float cut, setback;
uniform vec2 heights;
uniform bool picking, isPoint, isFace;
in vec3 place;
flat in vec3 facing;
flat in vec4 paint;
flat in vec4 number;
out vec4 result;

/* 64-unit squares give the scale, and fade before they would shimmer. */
float chequer() {
    vec3 size = abs(facing);
    vec2 across = size.z >= max(size.x, size.y) ? place.xy : size.x > size.y ? place.yz : place.xz;
    vec2 square = floor(across / 64.0);
    float fade = clamp(1.5 - length(fwidth(across)) / 8.0, 0.0, 1.0);
    return 1.0 - 0.07 * fade * mod(square.x + square.y, 2.0);
}

/* Floors are bright and walls dark; low places are cool and high ones warm. */
vec3 light() {
    float height = clamp((place.z - heights.x) / (heights.y - heights.x), 0.0, 1.0);
    vec3 tint = mix(vec3(0.62, 0.76, 0.95), vec3(1.15, 1.08, 0.95), height);
    float sun = 0.58 + dot(facing, vec3(0.12, -0.07, facing.z > 0.0 ? 0.42 : 0.1));
    return tint * sun * chequer();
}

void main() {
    /* Logarithmic depth is as fine a mile away as close by. */
    float depth = log2(1.0 + 1.0 / gl_FragCoord.w) / 26.0;
    gl_FragDepth = depth + setback * (min(fwidth(depth), 1e-3) + 2e-6);
    vec3 colour = isFace ? paint.rgb * light() : paint.rgb;
    if (place.z > cut || (!isFace && dot(facing, eye - place) < 0.0))
        discard;
    if (isPoint) {
        float radius = length(gl_PointCoord - 0.5);
        if (radius > 0.5)
            discard;
        colour *= radius > 0.36 ? 0.1 : 1.0;
    }
    result = picking ? number : vec4(colour, paint.a);
}`;

const BACKGROUND = [0.07, 0.08, 0.1, 1];
const NO_CUT = 1e30;
/* WebGL's lines are one pixel wide, so a bold one is drawn several times, side by side. */
const BOLD_NUDGES = [[0, 0], [1, 0], [0, 1], [1, 1]];

/**
 * @typedef {object} LayerStyle
 * @property {"TRIANGLES" | "LINES" | "POINTS"} primitive
 * @property {boolean} [translucent]
 * @property {boolean} [throughWalls] Neither hidden by what is in front, nor cut.
 * @property {boolean} [bold] Wider lines, or larger points.
 * @property {boolean} [pickable]
 *
 * @typedef {{ array: WebGLVertexArrayObject | null, buffer: WebGLBuffer | null }} VertexStore
 * @typedef {LayerStyle & VertexStore & { count: number }} Layer
 */

/**
 * Null if the context is lost meanwhile.
 * @type {(gl: WebGL2RenderingContext) => WebGLProgram | null}
 */
function linkProgram(gl) {
    const program = gl.createProgram();
    if (!program) {
        return null;
    }
    for (const { type, source } of [{ type: gl.VERTEX_SHADER, source: VERTEX_SHADER },
        { type: gl.FRAGMENT_SHADER, source: FRAGMENT_SHADER }]) {
        const shader = gl.createShader(type);
        if (!shader) {
            return null;
        }
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
        throw new Error(`The shaders failed: ${gl.getProgramInfoLog(program)}`);
    }
    return program;
}

/* All that it holds dies with the WebGL context, so a restored context needs a new Renderer. */
class Renderer {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {Record<string, LayerStyle>} styles Each layer's, in drawing order.
     * @param {number[]} heights The range over which the tint changes.
     */
    constructor(canvas, styles, heights) {
        const gl = canvas.getContext("webgl2", { alpha: false });
        if (!gl) {
            throw new Error("This page needs WebGL 2, which the browser has not turned on.");
        }
        this.gl = gl;
        this.program = linkProgram(gl);
        this.cut = NO_CUT;
        /** @type {Record<string, Layer>} */
        this.layers = Object.fromEntries(Object.entries(styles).map(
            ([name, style]) => [name, { ...style, ...this.makeVertexArray(), count: 0 }]));
        gl.useProgram(this.program);
        gl.uniform2fv(this.uniform("heights"), heights);
        gl.enable(gl.CULL_FACE);
        gl.disable(gl.DITHER);
        gl.depthFunc(gl.LEQUAL);
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    }

    /** @param {string} name */
    uniform(name) {
        return this.program && this.gl.getUniformLocation(this.program, name);
    }

    makeVertexArray() {
        const gl = this.gl;
        const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
        gl.bindVertexArray(array);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        [[3, gl.FLOAT, 0], [4, gl.BYTE, 12], [4, gl.UNSIGNED_BYTE, 16], [4, gl.UNSIGNED_BYTE, 20]]
            .forEach(([size, type, offset], location) => {
                gl.enableVertexAttribArray(location);
                gl.vertexAttribPointer(location, size, type, true, VERTEX_BYTES, offset);
            });
        return { array, buffer };
    }

    /** @type {(name: string, batch: Batch) => void} */
    fill(name, batch) {
        const gl = this.gl;
        const layer = this.layers[name];
        gl.bindBuffer(gl.ARRAY_BUFFER, layer.buffer);
        gl.bufferData(gl.ARRAY_BUFFER, batch.bytes, gl.STATIC_DRAW);
        layer.count = batch.count;
    }

    /** @type {(layer: Layer, picking: boolean, pointSize: number) => void} */
    drawLayer(layer, picking, pointSize) {
        const gl = this.gl;
        /** @type {(feature: number, on: boolean) => void} */
        const setEnabled = (feature, on) => (on ? gl.enable(feature) : gl.disable(feature));
        setEnabled(gl.DEPTH_TEST, !layer.throughWalls);
        setEnabled(gl.BLEND, !picking);
        gl.depthMask(picking || !layer.translucent);
        /* Faces give way to their edges, and opaque faces to volumes that are flush with them. */
        const isFace = layer.primitive === "TRIANGLES";
        const isPoint = layer.primitive === "POINTS";
        gl.uniform1f(this.uniform("setback"), Number(isFace) * (layer.translucent ? 0.5 : 1));
        gl.uniform1f(this.uniform("cut"), layer.throughWalls ? NO_CUT : Math.min(this.cut, NO_CUT));
        gl.uniform1i(this.uniform("isPoint"), Number(isPoint));
        gl.uniform1i(this.uniform("isFace"), Number(isFace));
        gl.uniform1f(this.uniform("pointSize"), (layer.bold ? 18 : pointSize) * devicePixelRatio);
        gl.bindVertexArray(layer.array);
        for (const [x, y] of BOLD_NUDGES.slice(0, layer.bold && !isPoint ? undefined : 1)) {
            gl.uniform2f(this.uniform("nudge"), 2 * x / gl.canvas.width, 2 * y / gl.canvas.height);
            gl.drawArrays(gl[layer.primitive], 0, layer.count);
        }
    }

    /** @param {Camera} camera */
    draw(camera, picking = false) {
        const gl = this.gl;
        gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
        const [red, green, blue, alpha] = picking ? [0, 0, 0, 0] : BACKGROUND;
        gl.clearColor(red, green, blue, alpha);
        gl.depthMask(true);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.uniformMatrix4fv(this.uniform("matrix"), false, camera.matrix());
        gl.uniform3fv(this.uniform("eye"), camera.eye);
        gl.uniform1i(this.uniform("picking"), Number(picking));
        for (const layer of Object.values(this.layers)) {
            if (layer.count > 0 && (layer.pickable || !picking)) {
                this.drawLayer(layer, picking, camera.flying ? 13 : 8);
            }
        }
    }

    /**
     * The pick number of what shows at a screen position, or zero.
     * @type {(camera: Camera, position: number[]) => number}
     */
    pick(camera, [x, y]) {
        const gl = this.gl;
        const { width, height } = gl.canvas;
        const frame = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
        const stores = [[gl.RGBA8, gl.COLOR_ATTACHMENT0],
            [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT]].map(([format, attachment]) => {
            const store = gl.createRenderbuffer();
            gl.bindRenderbuffer(gl.RENDERBUFFER, store);
            gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
            gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, store);
            return store;
        });
        this.draw(camera, true);
        const pixel = new Uint8Array(4);
        gl.readPixels(x * width, (1 - y) * height, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        stores.forEach((store) => gl.deleteRenderbuffer(store));
        gl.deleteFramebuffer(frame);
        return new DataView(pixel.buffer).getUint32(0, true);
    }
}
