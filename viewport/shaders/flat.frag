uniform vec4 flat_color; // premultiplied

out vec4 pixel;

void main() {
	pixel = flat_color;
}
