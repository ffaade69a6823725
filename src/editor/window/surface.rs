//! Puts a frame's pixels into the window.
//!
//! softbuffer does that everywhere but on X11. Its code for X11 loads seven libraries before `main`,
//! which would cost every command over a millisecond.

use std::num::NonZeroU32;
use std::rc::Rc;

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, ScanlinePad};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Drawable, Gcontext, GcontextWrapper};
use x11rb::rust_connection::RustConnection;

use super::Outcome;

pub(super) enum Surface {
    X11(Box<X11Surface>),
    Other(softbuffer::Surface<Rc<Window>, Rc<Window>>),
}

impl Surface {
    pub(super) fn new(window: &Rc<Window>) -> Outcome<Self> {
        if let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() {
            return Ok(Self::X11(Box::new(X11Surface::new(handle.window as Drawable)?)));
        }
        let context = softbuffer::Context::new(Rc::clone(window))?;
        Ok(Self::Other(softbuffer::Surface::new(&context, Rc::clone(window))?))
    }

    /// Shows what `draw` makes of the pixels, which are `0xRRGGBB` and go row by row.
    pub(super) fn show(
        &mut self,
        (width, height): (NonZeroU32, NonZeroU32),
        draw: impl FnOnce(&mut [u32]),
    ) -> Outcome {
        match self {
            Self::X11(surface) => {
                surface.show(width.get().try_into()?, height.get().try_into()?, draw)
            }
            Self::Other(surface) => {
                surface.resize(width, height)?;
                let mut buffer = surface.buffer_mut()?;
                draw(&mut buffer);
                Ok(buffer.present()?)
            }
        }
    }
}

pub(super) struct X11Surface {
    connection: RustConnection,
    window: Drawable,
    context: Gcontext,
    pixels: Vec<u32>,
}

impl X11Surface {
    const DEPTH: u8 = 24;

    fn new(window: Drawable) -> Outcome<Self> {
        let (connection, _) = x11rb::connect(None)?;
        let depth = connection.get_geometry(window)?.reply()?.depth;
        if depth != Self::DEPTH {
            return Err(format!("the display has {depth}-bit colour, and it needs 24").into());
        }
        let context =
            GcontextWrapper::create_gc(&connection, window, &CreateGCAux::new())?.into_gcontext();
        Ok(Self { connection, window, context, pixels: Vec::new() })
    }

    fn show(&mut self, width: u16, height: u16, draw: impl FnOnce(&mut [u32])) -> Outcome {
        self.pixels.resize(usize::from(width) * usize::from(height), 0);
        draw(&mut self.pixels);
        let order =
            if cfg!(target_endian = "big") { ImageOrder::MsbFirst } else { ImageOrder::LsbFirst };
        let (bytes, pad) = (bytemuck::cast_slice(&self.pixels).into(), ScanlinePad::Pad32);
        let image = Image::new(width, height, pad, Self::DEPTH, BitsPerPixel::B32, order, bytes)?;
        // Waiting for the server keeps frames from piling up. One for a window that has just gone is no error.
        for request in image.put(&self.connection, self.window, self.context, 0, 0)? {
            request.check().ok();
        }
        Ok(())
    }
}
