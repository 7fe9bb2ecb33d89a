//! `#[derive(Names)]`, for the trait of that name in `loopbell-model`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput, Error, Field, Fields, Ident, Result, parse_macro_input};

/// Plain text in a field with one of these names must say what it is.
const TELLING: [&str; 6] = ["id", "ids", "path", "paths", "directory", "file"];

/// Visits every field. On plain text, `#[names(id)]` says that it is an id that a request can name, and
/// `#[names(skip)]` that it counts only beside another id or path.
#[proc_macro_derive(Names, attributes(names))]
pub fn derive_names(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    implementation(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

fn implementation(DeriveInput { ident, data, .. }: &DeriveInput) -> Result<TokenStream> {
    let arms = match data {
        Data::Struct(data) => arm(quote!(Self), &data.fields)?,
        Data::Enum(data) => {
            let arms = data.variants.iter().map(|variant| (&variant.ident, &variant.fields));
            arms.map(|(name, fields)| arm(quote!(Self::#name), fields)).collect::<Result<_>>()?
        }
        Data::Union(_) => return Err(Error::new_spanned(ident, "a union cannot be walked")),
    };
    Ok(quote! {
        #[automatically_derived]
        impl Names for #ident {
            fn each_name(&mut self, _visit: &mut dyn FnMut(&mut String)) {
                match self { #arms }
            }
        }
    })
}

fn arm(name: TokenStream, fields: &Fields) -> Result<TokenStream> {
    let members = fields.members();
    let values: Vec<_> = (0..fields.len()).map(|index| format_ident!("_field{index}")).collect();
    let visits = fields.iter().zip(&values).map(|(field, value)| visit(field, value)).collect::<Result<Vec<_>>>()?;
    Ok(quote!(#name { #(#members: #values),* } => { #(#visits)* }))
}

fn visit(field: &Field, value: &Ident) -> Result<TokenStream> {
    let mark = field.attrs.iter().find(|attribute| attribute.path().is_ident("names"));
    let mark = mark.map(|attribute| attribute.parse_args::<Ident>()).transpose()?.map(|word| word.to_string());
    let written = field.ty.to_token_stream().to_string();
    let is_telling = field.ident.as_ref().is_some_and(|name| TELLING.iter().any(|telling| name == telling));
    match mark.as_deref() {
        Some("id") if written == "String" => Ok(quote!(_visit(#value);)),
        Some("id") => Ok(quote!(#value.iter_mut().for_each(&mut *_visit);)),
        Some("skip") => Ok(quote!()),
        None if !(is_telling && written.contains("String")) => Ok(quote!(Names::each_name(#value, _visit);)),
        _ => Err(Error::new_spanned(field, "give it an id or path type, `#[names(id)]` or `#[names(skip)]`")),
    }
}
