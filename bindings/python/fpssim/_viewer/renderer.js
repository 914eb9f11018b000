// Draws triangles and lines with WebGL 2: flat faces, one sun, and the level's shadow.

const BACKGROUND = [0.067, 0.082, 0.114];
const SUN = basisOf(135, -52);
const NO_CUT = 1e9;
const SHADOW_SIZE = 2048;
const SHADINGS = {flat: 0, lit: 1, level: 2};

const VERTEX_SHADER = `#version 300 es
in vec3 corner;
uniform mat4 camera, model;
out vec3 place;
void main() {
  place = (model * vec4(corner, 1)).xyz;
  gl_Position = camera * vec4(place, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 place;
uniform vec4 color;
uniform int shading;
uniform float cut, floorHeight, shadowTexel;
uniform mat4 sun;
uniform highp sampler2DShadow shadows;
out vec4 result;

float sunlit(vec3 normal) {
  vec3 at = (sun * vec4(place + normal * shadowTexel * 2.0, 1)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(at - 0.5), vec3(0.5)))) return 1.0;
  float sum = 0.0;
  for (int i = 0; i < 4; i++)
    sum += texture(shadows, at + vec3(vec2(i % 2, i / 2) - 0.5, -1) / ${SHADOW_SIZE}.0);
  return sum / 4.0;
}

// A line at each metre, which fades before it would shimmer.
float gridLine(vec3 normal, vec3 blur) {
  vec3 line = (1.0 - min(abs(fract(place + 0.5) - 0.5) / max(blur, 1e-5), 1.0));
  line *= step(abs(normal), vec3(0.8)) * (1.0 - smoothstep(0.05, 0.3, blur));
  return max(max(line.x, line.y), line.z);
}

void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec3 blur = fwidth(place);
  if (place.z > cut) discard;
  result = color;
  if (shading == ${SHADINGS.flat}) return;
  float direct = max(dot(normal, -vec3(${SUN[0]})), 0.0) * sunlit(normal);
  float ambient = 0.47 + 0.13 * normal.z + 0.05 * normal.x;
  if (shading == ${SHADINGS.lit}) {
    result.rgb *= ambient + 0.14 + 0.42 * direct;
    return;
  }
  float height = clamp((place.z - floorHeight) / 6.0, -1.0, 1.0);
  result.rgb *= (ambient * vec3(0.88, 0.98, 1.2) + direct * vec3(0.56, 0.5, 0.4)) *
                (1.0 + 0.45 * height) * (1.0 - 0.16 * gridLine(normal, blur));
  // Seen from behind, a face is the inside of something that has been cut open.
  if (!gl_FrontFacing) result.rgb = mix(result.rgb, vec3(0.17, 0.2, 0.27), 0.85);
}`;

class Renderer {
  constructor(canvas) {
    const gl = (this.gl = canvas.getContext("webgl2", {alpha: false, preserveDrawingBuffer: true}));
    if (!gl) throw new Error("This browser has no WebGL 2.");
    this.program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    this.uniforms = Object.fromEntries(
        ["camera", "model", "color", "shading", "cut", "floorHeight", "sun", "shadowTexel"]
            .map((name) => [name, gl.getUniformLocation(this.program, name)]));
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    this.shadows = this.depthTexture(SHADOW_SIZE);
    this.noShadows = this.depthTexture(1);
    this.shadowTarget = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.shadows, 0);
  }

  depthTexture(size) {
    const {gl} = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    return texture;
  }

  makeMesh(corners, isLines = false) {
    const {gl} = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    return {array, count: corners.length / 3, mode: isLines ? gl.LINES : gl.TRIANGLES};
  }

  // Of what lies below `cut`, within `radius` of a point.
  castShadows(mesh, centre, radius, cut) {
    const {gl, uniforms} = this;
    const sun = multiply(orthographic(radius, radius, 2 * radius), viewMatrix(centre, SUN));
    gl.bindTexture(gl.TEXTURE_2D, this.noShadows);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowTarget);
    gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(uniforms.camera, false, sun);
    gl.uniformMatrix4fv(uniforms.sun, false, sun);
    gl.uniform1f(uniforms.shadowTexel, (2 * radius) / SHADOW_SIZE);
    this.draw({mesh, model: modelMatrix([0, 0, 0], [1, 1, 1]), color: [0, 0, 0], shading: "flat", cut});
  }

  begin(camera, floorHeight) {
    const {gl, uniforms} = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.bindTexture(gl.TEXTURE_2D, this.shadows);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.depthMask(true);
    gl.clearColor(...BACKGROUND, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(uniforms.camera, false, camera);
    gl.uniform1f(uniforms.floorHeight, floorHeight);
  }

  // With `whenOccluded`, it is drawn only where something hides it.
  draw({mesh, model, color, opacity = 1, shading = "lit", cut = NO_CUT, whenOccluded = false}) {
    const {gl, uniforms} = this;
    gl.uniformMatrix4fv(uniforms.model, false, model);
    gl.uniform4f(uniforms.color, ...color, opacity);
    gl.uniform1i(uniforms.shading, SHADINGS[shading]);
    gl.uniform1f(uniforms.cut, cut);
    gl.depthMask(opacity === 1);
    gl.depthFunc(whenOccluded ? gl.GREATER : gl.LEQUAL);
    gl.bindVertexArray(mesh.array);
    if (shading === "level") this.drawBothSides(mesh, color, cut < NO_CUT ? 0.55 : 1);
    else gl.drawArrays(mesh.mode, 0, mesh.count);
  }

  // The backs of faces are the roofs of rooms and the insides of cut walls: translucency suits both.
  drawBothSides(mesh, color, backOpacity) {
    const {gl} = this;
    gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.BACK);
    gl.drawArrays(mesh.mode, 0, mesh.count);
    gl.cullFace(gl.FRONT);
    // The underside of a wall lies on the floor, and has to win.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(-0.05, -8);
    gl.uniform4f(this.uniforms.color, ...color, backOpacity);
    gl.depthMask(backOpacity === 1);
    gl.drawArrays(mesh.mode, 0, mesh.count);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.disable(gl.CULL_FACE);
  }
}
