"""window.py HULLWALK [TEST...]: drives hullwalk's real window by script. Run it under xvfb-run."""
import os
import re
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

Point = tuple[float, float, float]
Colour = tuple[int, int, int]

HULLWALK = str(Path(sys.argv.pop(1)).resolve())
SAMPLE = Path('maps/sample.map').resolve()
WIDTH, HEIGHT = 240, 180
# Just beside the crosshair, and clear of all text.
AHEAD = (WIDTH // 2 + 12, HEIGHT // 2 - 12)
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


# ---- Maps and images ----

def box(low: Point, high: Point, texture: str) -> str:
    faces = []
    for axis in range(3):
        for corner, turns in ((low, (1, 2)), (high, (2, 1))):
            points = [list(corner) for _ in range(3)]
            points[1][(axis + turns[0]) % 3] += 1
            points[2][(axis + turns[1]) % 3] += 1
            faces.append(' '.join('( %g %g %g )' % tuple(point) for point in points))
    return '{\n' + ''.join(f'{face} {texture} 0 0 0 1 1\n' for face in faces) + '}\n'


def entity(classname: str, brushes: str = '', **keys: str) -> str:
    pairs = {'classname': classname, **keys}
    return '{\n' + ''.join(f'"{key}" "{pairs[key]}"\n' for key in pairs) + brushes + '}\n'


def room(brushes: str = '', entities: str = '', back_wall_top: float = 256) -> str:
    """The player starts in the middle, facing the wall at x = 256."""
    shell = (box((-256, -256, -16), (256, 256, 0), 'floor')
             + box((-256, -256, 256), (256, 256, 272), 'sky1')
             + box((256, -256, 0), (272, 256, 256), 'wall')
             + box((-272, -256, 0), (-256, 256, back_wall_top), 'side')
             + box((-256, 256, 0), (256, 272, 256), 'side')
             + box((-256, -272, 0), (256, -256, 256), 'side'))
    return ('// Game: Quake\n' + entity('worldspawn', shell + brushes)
            + entity('info_player_start', origin='0 0 24') + entities)


def barrier(x: float, texture: str) -> str:
    return box((x, -128, 0), (x + 16, 128, 128), texture)


def line_of(text: str, part: str) -> int:
    return text[:text.index(part)].count('\n') + 1


def quartered_tga(colours: list[Colour]) -> bytes:
    """64 by 64, with the colours at the top left, top right, bottom left and bottom right."""
    pixels = (colours[y // 32 * 2 + x // 32][::-1] for y in range(64) for x in range(64))
    return struct.pack('<2xB9xHHBB', 2, 64, 64, 24, 0x20) + b''.join(map(bytes, pixels))


class Picture:
    """An RGB PNG of one chunk, as stb_image_write makes them."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        self.width, self.height = struct.unpack_from('>II', data, 16)
        packed = zlib.decompressobj().decompress(data[data.index(b'IDAT') + 4:])
        size = 3 * self.width
        self.rows = [bytearray(3 + size)]  # A row and a column of zeros come first.
        for start in range(0, len(packed), size + 1):
            kind, above = packed[start], self.rows[-1]
            row = bytearray(3) + packed[start + 1:start + 1 + size]
            for i in range(3, size + 3):
                row[i] = (row[i] + self.predict(kind, row[i - 3], above[i], above[i - 3])) & 255
            self.rows.append(row)

    @staticmethod
    def predict(kind: int, left: int, above: int, corner: int) -> int:
        if kind < 4:
            return (0, left, above, (left + above) // 2)[kind]
        return min(left, above, corner, key=lambda value: abs(left + above - corner - value))

    def at(self, x: int, y: int) -> Colour:
        red, green, blue = self.rows[y + 1][3 * x + 3:3 * x + 6]
        return red, green, blue

    def hue(self, x: int, y: int) -> Colour:
        """The nearest colour whose parts are all 0 or 255, whatever the shading."""
        pixel = self.at(x, y)
        red, green, blue = (255 if part > 0.7 * max(pixel) else 0 for part in pixel)
        return red, green, blue

    def count(self, colour: Colour) -> int:
        return sum(self.at(x, y) == colour for y in range(self.height) for x in range(self.width))


# ---- Driving the program ----

class WindowTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.map = self.folder / 'level.map'
        self.errors = self.folder / 'errors.txt'

    def start(self, text: str, *options: str) -> None:
        self.map.write_text(text)
        with self.errors.open('w') as errors:
            self.process = subprocess.Popen(
                [HULLWALK, 'level.map', '--script', '-', '--size', f'{WIDTH}x{HEIGHT}', *options],
                cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors,
                text=True)
        self.addCleanup(self.finish)
        self.do('')  # Once it answers, it has read the map.

    def finish(self) -> None:
        self.process.communicate()
        self.assertEqual(self.process.returncode, 0, self.errors.read_text())

    def do(self, commands: str) -> str:
        """Runs commands, with ';' between them, and returns what the overlay then says."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(commands.replace(';', '\n') + '\nprint\n')
        self.process.stdin.flush()
        said = ''
        while (line := self.process.stdout.readline()) != '\n':
            self.assertTrue(line, self.errors.read_text())
            said += line
        return said

    def look(self, commands: str = '') -> Picture:
        self.do(commands + ';screenshot shot.png')
        return Picture(self.folder / 'shot.png')

    def save(self, text: str) -> str:
        """Saves as an editor does, by a rename."""
        (self.folder / 'new').write_text(text)
        os.replace(self.folder / 'new', self.map)
        return self.do('reload')

    def assert_at(self, said: str, place: Point, within: float = 0.1) -> None:
        found = re.search(r'^at (\S+) (\S+) (\S+),', said, re.MULTILINE)
        assert found, said
        for part, wanted in zip(found.groups(), place):
            self.assertAlmostEqual(float(part), wanted, delta=within, msg=said)

    def run_whole(self, script: str, *arguments: str) -> tuple[int, str]:
        done = subprocess.run([HULLWALK, '--size', '64x64', '--script', '-', *arguments],
                              cwd=self.folder, input=script, capture_output=True, text=True)
        return done.returncode, done.stderr


class Playing(WindowTest):
    def test_the_sample_levels_door_lift_and_pool(self) -> None:
        self.start(SAMPLE.read_text(), '--capsule')
        said = self.do('go 0 -224; go 336 -224; go 336 100; wait 2; go 336 240')
        self.assert_at(said, (336, 240, 184), 8)
        self.assertIn('The gallery leads to the tower.', said)
        self.assertIn('capsule', said)
        self.assertIn('swimming, in water', self.do('tap N; go 100 -120; wait 2'))
        red, _, blue = self.look().at(*AHEAD)
        self.assertGreater(blue, 1.3 * red)
        said = self.do('press Space; go 100 -150; release Space; go 100 -220')
        self.assert_at(said, (100, -220, 24), 8)

    def test_each_key_and_the_mouse_reach_the_player(self) -> None:
        self.start(room())
        for key, place in (('W', (240, 0, 24)), ('S', (-240, 0, 24)),
                           ('A', (0, 240, 24)), ('D', (0, -240, 24))):
            self.assert_at(self.do(f'tap R; press {key}; wait 2; release {key}'), place)
        self.assert_at(self.do('tap R; tap Space; wait 0.33'), (0, 0, 69), 1)
        self.assertIn('crouched box', self.do('wait 1; press Left Ctrl; wait 0.1'))
        self.assertIn('0, capsule', self.do('release Left Ctrl; tap K; wait 0.1'))
        self.assertIn('yaw -30.0, pitch 90.0', self.do('mouse 300 2000'))
        said = self.do('tap Escape; mouse 300 0')
        self.assertIn('Click to look', said)
        self.assertIn('yaw -30.0', said)
        self.assertIn('yaw 0.0', self.do('click; mouse -300 -900'))
        self.assert_at(self.do('tap F; press W; wait 1; release W'), (640, 0, 24))
        self.assertIn('fly, through walls', self.do('tap H'))
        self.assertIn('Saved hullwalk-2.png', self.do('tap F12; tap F12'))
        self.assertEqual(Picture(self.folder / 'hullwalk-1.png').width, WIDTH)

    def test_a_door_is_drawn_where_it_is_and_opens_at_a_click(self) -> None:
        for name, colour in (('door', RED), ('wall', BLUE)):
            (self.folder / f'{name}.tga').write_bytes(quartered_tga([colour] * 4))
        door = entity('func_door', barrier(96, 'door'), angle='-1', health='1')
        self.start(room(entities=door), '--textures', '.')
        self.assertEqual(self.look().hue(*AHEAD), RED)
        self.assertEqual(self.look('click; wait 2').hue(*AHEAD), BLUE)
        self.assertEqual(self.look('tap F5').hue(*AHEAD), RED)


class Drawing(WindowTest):
    def test_a_missing_texture_is_a_chequer_until_its_image_is_saved(self) -> None:
        self.start(room(), '--textures', '.')
        # From 128 away, 16 units are 15 pixels, and the eye is before a corner of four squares.
        self.do('tap F; press W; wait 0.2; release W; press Space; press Left Shift; wait 0.2;'
                'release Space')
        corners = [(WIDTH // 2 + x, HEIGHT // 2 + y) for y in (-15, 15) for x in (-15, 15)]
        picture = self.look()
        shades = [sum(picture.at(*corner)) for corner in corners]
        self.assertGreater(abs(shades[0] - shades[1]), 40)
        self.assertAlmostEqual(shades[0], shades[3], delta=6)
        self.assertAlmostEqual(shades[1], shades[2], delta=6)

        # On this wall u is y, which runs to the left, and v is -z. The eye is at y = 0, z = 97.
        (self.folder / 'new').write_bytes(quartered_tga([RED, GREEN, BLUE, WHITE]))
        os.replace(self.folder / 'new', self.folder / 'wall.tga')
        picture = self.look('reload')
        self.assertEqual([picture.hue(*corner) for corner in corners], [RED, GREEN, BLUE, WHITE])
        red, _, blue = self.look('face 0 -90').at(*AHEAD)
        self.assertGreater(blue, 2 * red, 'the sky')

    def test_a_damaged_image_draws_a_warning(self) -> None:
        self.start(room(), '--textures', '.')
        self.look()
        os.truncate(self.folder / 'shot.png', 200)
        os.replace(self.folder / 'shot.png', self.folder / 'wall.png')
        self.assertIn('wall.png: warning: this image cannot be decoded', self.do('reload'))

    def test_clip_and_triggers_show_on_a_key_and_are_named_with_their_lines(self) -> None:
        trigger = entity('trigger_once', barrier(64, 'trigger'), target='t')
        text = room(barrier(128, 'clip'), trigger)
        self.start(text)
        plain = self.look().at(*AHEAD)
        red, green, blue = self.look('tap C').at(*AHEAD)
        self.assertTrue(red > plain[0] + 15 and green < plain[1] - 15 and blue > plain[2])
        red, green, blue = self.look('tap C; tap T').at(*AHEAD)
        self.assertTrue(red > plain[0] + 15 and blue < plain[2] - 15)

        self.assertIn(f'level.map:{line_of(text, "trigger_once") - 1}: trigger_once, target t',
                      self.do('tap X'))
        self.assertIn(f'Crosshair   level.map:{line_of(text, " wall ") - 1}: brush, solid',
                      self.do('tap T'))
        self.assertIn('Blocked by  nothing', self.do('tap X; tap B'))
        self.assertIn(f'Blocked by  level.map:{line_of(text, " clip ") - 1}: brush, player_clip',
                      self.do('press W; wait 1'))

    def test_the_view_and_the_text_follow_the_windows_size(self) -> None:
        self.start(room())
        before = self.look('wait 4').count(WHITE)
        self.assertGreater(self.look('tap H').count(WHITE), 3 * before)
        picture = self.look('tap H; face 0 -90; resize 320 100')
        self.assertEqual((picture.width, picture.height), (320, 100))
        self.assertGreater(min(picture.at(160, 50)), 230, 'the crosshair')
        self.assertGreater(sum(picture.at(318, 1)), 150, 'the far corner is drawn')


class Reloading(WindowTest):
    def test_an_edit_is_taken_up_and_a_failed_one_keeps_the_level(self) -> None:
        self.start(room())
        place = self.do('face 5 10; press W; wait 0.2; release W; wait 1').splitlines()[-1]
        before = self.look().at(*AHEAD)
        edited = room(barrier(160, '*lava') + barrier(176, 'new'))
        self.assertIn(place, self.save(edited))
        self.assertNotEqual(self.look().at(*AHEAD), before)

        broken = edited.replace('( 176 -128 0 )', '( 176 \x07oops 0 )', 1)
        said = self.save(broken)
        message = rf'level.map:{line_of(broken, "oops")}:\d+: error: .*oops'
        self.assertRegex(said, message)
        self.assertRegex(self.errors.read_text(), message)
        self.assertNotIn('\x07', said + self.errors.read_text())
        self.assertIn(place, said)
        picture = self.look()
        self.assertGreater(sum(picture.hue(x, 8) == RED and picture.at(x, 8)[0] == 255
                               for x in range(WIDTH)), 20, 'the message is drawn')
        self.assertIn('at 160.0 ', self.do('press W; wait 1; release W'))

        self.map.unlink()
        self.assertIn('level.map: error:', self.do('reload'))
        self.assertNotIn('error', self.save(room()))
        self.assertIn('at 240.0 ', self.do('press W; wait 1'))

    def test_a_leak_is_told_and_its_trail_is_drawn(self) -> None:
        self.start(room())
        self.assertIn('The level leaks', self.save(room(back_wall_top=64)))
        self.assertNotIn('leaks', self.do('tap M'))
        self.assertGreater(self.look('go 128 128; aim -128 0 64').count(RED), 20)

    def test_a_change_to_the_rules_is_taken_up(self) -> None:
        (self.folder / 'my.rules').write_text('texture pane contents=solid\n')
        self.start(room(barrier(64, 'pane')), '--game', 'generic', '--rules', 'my.rules')
        self.assert_at(self.do('press W; wait 1'), (48, 0, 24))
        (self.folder / 'new').write_text('texture pane contents=nonsolid\n')
        os.replace(self.folder / 'new', self.folder / 'my.rules')
        self.assert_at(self.do('reload; wait 1'), (240, 0, 24))

    def test_the_window_reloads_with_no_script(self) -> None:
        self.map.write_text(room())
        with subprocess.Popen([HULLWALK, 'level.map', '--size', '64x64'], cwd=self.folder,
                              stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr
            try:
                self.assertIn('note:', process.stderr.readline())
                self.map.write_text('oops')
                self.assertTrue(any('level.map:1:1: error:' in line for line in process.stderr))
            finally:
                process.terminate()


class Mistakes(WindowTest):
    def test_a_bad_start_says_why(self) -> None:
        self.map.write_text(room())
        (self.folder / 'bad.map').write_text('{\n"classname"\n}')
        for arguments, status, message in (
                ('', 2, 'name one map'),
                ('level.map --fov wide', 2, "--fov takes a number from 30 to 130, not 'wide'"),
                ('level.map --game chess', 2, 'chess'),
                ('none.map', 1, 'none.map: error: No such file'),
                ('.', 1, '.: error: Is a directory'),
                ('bad.map', 1, 'bad.map:')):
            result = self.run_whole('', *arguments.split())
            self.assertEqual(result[0], status, result[1])
            self.assertIn(message, result[1])

    def test_it_does_not_play_unseen(self) -> None:
        self.map.write_text(room())
        done = subprocess.run([HULLWALK, str(self.map)], capture_output=True, text=True,
                              env={**os.environ, 'SDL_VIDEODRIVER': 'offscreen'})
        self.assertEqual(done.returncode, 1)
        self.assertIn('cannot open a window', done.stderr)

    def test_a_script_may_be_saved_as_notepad_does(self) -> None:
        self.map.write_text(room())
        (self.folder / 'script.txt').write_bytes(b'\xef\xbb\xbfgo 64 0 \r\n\r\nprint\r\n')
        status, errors = self.run_whole('', 'level.map', '--script', 'script.txt')
        self.assertEqual(status, 0, errors)

    def test_a_bad_script_names_its_line(self) -> None:
        self.map.write_text(room())
        for line, message in (('dance', "there is no command 'dance'"),
                              ('tap Any', "there is no key called 'Any'"),
                              ('aim 1 2 nan', 'aim takes X Y Z'),
                              ('go 500 0', 'not there after 20 s, but at 240.0 0.0 24.0'),
                              ('screenshot no/a.png', 'cannot write no/a.png')):
            status, errors = self.run_whole(f'# A comment\n\n{line}\n', 'level.map')
            self.assertEqual(status, 1)
            self.assertIn(f'-:3: error: {message}', errors)
        self.assertEqual(self.run_whole('tap Escape\ntap Escape\ndance\n', 'level.map')[0], 0)


if __name__ == '__main__':
    unittest.main()
